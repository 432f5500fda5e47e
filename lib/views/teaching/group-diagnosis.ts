import { group } from 'd3-array';
import { BANDS, shows } from '@/lib/analysis/diagnosis/bands';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { MisconceptionTrace } from '@/lib/analysis/diagnosis/misconception-trace';
import { NONE, type Dataset } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import { timeSlicer } from '@/lib/runtime/time-slicing';
import type { Findings } from '@/lib/store/labelling/findings';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { Verdict } from '@/lib/store/teaching/teacher-notes';
import { chosenOption } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import type { GroupMember } from './groups';
import { byUrgency, isShowing, statusOf, stateOf, STATES } from './student-status';
import type { StudentStatus, State, TracedMisconception } from './student-status';
import { verdictsOn } from './students';
import { bandsByStudent, fewOf, traceOf, type BandsByStudent } from './tracing';

/** Enough to list and rank an error. It counts the members who ever chose it or have a verdict on it. */
export interface DiagnosisCounts {
  cluster: ShownCluster;
  states: Record<State, number>;
  /** Their places among the members. */
  showing: number[];
}

export interface GroupDiagnosis extends TracedMisconception {
  members: GroupMember[];
  /** The status of each member who had a chance to choose it or has a verdict on it. */
  met: StudentStatus[];
  /** Most pressing first. */
  showing: StudentStatus[];
}

export async function diagnoseGroup(
  view: CourseView,
  members: GroupMember[],
  cluster: ShownCluster,
): Promise<GroupDiagnosis> {
  const trace = await traceOf(view, cluster, members);
  const verdicts = verdictsOn(view, cluster);
  const placeOf = placesIn(members, view.data);
  const judged = [...verdicts.keys()].map((id) => view.find(id)).filter((student) => placeOf[student] >= 0);
  return judged.length > 0
    ? detail(trace, cluster, members, verdicts, judged)
    : detailOnce(trace, cluster, members);
}

/** `judged` are the members that the verdicts are about. */
function detail(
  trace: MisconceptionTrace,
  cluster: ShownCluster,
  members: GroupMember[],
  verdicts: GroupDiagnosis['verdicts'] = new Map(),
  judged: number[] = [],
): GroupDiagnosis {
  const error = { cluster, trace, tentative: trace.diagnostic.tentative, verdicts };
  const placeOf = placesIn(members, trace.abilities.data);
  const places = new Int32Array([...trace.chances.students, ...judged])
    .map((student) => placeOf[student])
    .filter((place) => place !== NONE)
    .sort()
    .filter((place, i, all) => place !== all[i - 1]);
  const met = [...places].map((place) => statusOf(error, members[place]));
  return { ...error, members, met, showing: met.filter(isShowing).sort(byUrgency) };
}

const detailOnce = memoByIdentity(
  (trace: MisconceptionTrace, cluster: ShownCluster, members: GroupMember[]) =>
    detail(trace, cluster, members),
);

export async function inDetail(
  view: CourseView,
  members: GroupMember[],
  errors: { cluster: ShownCluster }[],
) {
  const [detailed, pause] = [[] as GroupDiagnosis[], timeSlicer()];
  for (const { cluster } of errors) {
    detailed.push(await diagnoseGroup(view, members, cluster));
    await pause();
  }
  return detailed;
}

/** The errors that people or responses back, those that most members show first, and among equals the surest. */
export async function diagnosesIn(
  view: CourseView,
  members: GroupMember[],
  { picks = 2 } = {},
): Promise<DiagnosisCounts[]> {
  const clusters = clustersMet(view, members, picks).filter(
    (cluster) => !diagnosticOptionsOf(cluster).tentative,
  );
  return (await countAll(view, members, clusters)).sort(
    (a, b) => b.showing.length - a.showing.length || a.states.possible - b.states.possible,
  );
}

/** The tentative errors that the most members' answers fit. */
export async function patternsIn(
  view: CourseView,
  members: GroupMember[],
  most: number,
): Promise<GroupDiagnosis[]> {
  const clusters = clustersMet(view, members, 2).filter((cluster) => diagnosticOptionsOf(cluster).tentative);
  const patterns = await countAll(view, members, clusters);
  return inDetail(view, members, patterns.sort((a, b) => b.showing.length - a.showing.length).slice(0, most));
}

/** Of the students who have had a chance to choose an error, how many show it. */
export interface Share {
  some: number;
  of: number;
}

export function shareIn({ met }: GroupDiagnosis): Share {
  const tested = met.filter(({ chances }) => chances > 0);
  return { some: tested.filter(isShowing).length, of: tested.length };
}

/** With all teachers' verdicts, so that it is the same on every class's page and for every teacher. */
export async function shareInCourse(view: CourseView, cluster: ShownCluster, all: Verdict[]): Promise<Share> {
  const verdicts = new Map(all.map((verdict) => [verdict.studentId, verdict]));
  const judged = [...verdicts.keys()]
    .map((id): GroupMember => ({ id, student: view.find(id), label: '', taught: false }))
    .filter(({ student }) => student !== NONE)
    .sort((a, b) => a.student - b.student);
  const apart = new Set(judged.map(({ student }) => student));
  const { students, bands, met } = await bandsByStudent(view, cluster);
  const others = students.filter((student, i) => !apart.has(student) && shows(BANDS[bands[i]]));
  const trace = await traceOf(view, cluster, judged);
  return { some: others.length + shareIn(detail(trace, cluster, judged, verdicts)).some, of: met };
}

/** Per student of the course, their place among the members or NONE. */
export const placesIn = memoByIdentity((members: GroupMember[], data: Dataset) => {
  const places = new Int32Array(data.students.length).fill(NONE);
  members.forEach(({ student }, place) => (places[student] = place));
  return places;
});

/** Per option, the errors that are traced through it. */
export const errorsOfOption = memoByIdentity(({ clusters }: Findings) =>
  group(clusters.flatMap(tiesOf), ({ option }) => option),
);

const tiesOf = (cluster: ShownCluster) => {
  const { options, tentative } = diagnosticOptionsOf(cluster);
  return options.map((option) => ({ option, cluster, tentative }));
};

/** The errors that some member chose at least `picks` times or has a verdict on. No member can show any other. */
function clustersMet(view: CourseView, members: GroupMember[], picks: number): ShownCluster[] {
  const { data, findings, notes } = view;
  // A large group has met nearly every error, so looking for which is not worth it.
  if (!fewOf(members, data)) return findings.clusters;
  const errorsOf = errorsOfOption(findings);
  const ids = new Set(members.map(({ id }) => id));
  const met = new Set(
    notes?.verdicts.filter(({ studentId }) => ids.has(studentId)).map(({ number }) => number),
  );
  for (const { student } of members) {
    const times = new Map<number, number>();
    for (let row = data.historyStart[student]; row < data.historyStart[student + 1]; row++) {
      for (const { cluster } of errorsOf.get(chosenOption(data, row)) ?? []) {
        if (met.has(cluster.number)) continue;
        const sum = (times.get(cluster.number) ?? 0) + 1;
        times.set(cluster.number, sum);
        if (sum === picks) met.add(cluster.number);
      }
    }
  }
  return findings.clusters.filter(({ number }) => met.has(number));
}

async function countAll(
  view: CourseView,
  members: GroupMember[],
  clusters: ShownCluster[],
): Promise<DiagnosisCounts[]> {
  const [counts, pause] = [[] as DiagnosisCounts[], timeSlicer()];
  const placeOf = placesIn(members, view.data);
  for (const cluster of clusters) {
    const counted = await bandsByStudent(view, cluster, members);
    const places = [...verdictsOn(view, cluster).keys()].map((id) => placeOf[view.find(id)]);
    const judged = places.filter((place) => place >= 0).map((place) => members[place]);
    const count =
      judged.length > 0
        ? tally(counted, cluster, placeOf, (await diagnoseGroup(view, judged, cluster)).met)
        : tallyOnce(counted, cluster, placeOf);
    if (STATES.some((state) => count.states[state] > 0)) counts.push(count);
    await pause();
  }
  return counts;
}

/** `judged` are those whose state a verdict may have changed. */
function tally(
  counted: BandsByStudent,
  cluster: ShownCluster,
  placeOf: Int32Array,
  judged: StudentStatus[] = [],
): DiagnosisCounts {
  const states = Object.fromEntries(STATES.map((state) => [state, 0])) as DiagnosisCounts['states'];
  const showing: number[] = [];
  const add = (student: number, state: State) => {
    states[state]++;
    if (isShowing({ state })) showing.push(placeOf[student]);
  };
  const [apart, { tentative }] = [
    new Set(judged.map(({ member }) => member.student)),
    diagnosticOptionsOf(cluster),
  ];
  counted.students.forEach((student, i) => {
    if (placeOf[student] !== NONE && !apart.has(student))
      add(student, stateOf(BANDS[counted.bands[i]], tentative));
  });
  for (const { member, state } of judged) add(member.student, state);
  return { cluster, states, showing };
}

const tallyOnce = memoByIdentity((counted: BandsByStudent, cluster: ShownCluster, placeOf: Int32Array) =>
  tally(counted, cluster, placeOf),
);
