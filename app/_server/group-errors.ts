import { NONE, type Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Findings } from '@/lib/db/findings';
import type { ShownCluster } from '@/lib/db/overlay';
import { pacer } from '@/lib/db/pace';
import type { Verdict } from '@/lib/db/teacher-notes';
import { backing } from '@/lib/inference/backing';
import { BANDS, shows } from '@/lib/inference/bands';
import type { ErrorTrace } from '@/lib/inference/error-trace';
import { chosenOption } from './answers';
import { derived } from './derived';
import type { Member } from './groups';
import type { CourseView } from './load';
import { byUrgency, isShowing, standingOf, stateOf, STATES } from './standings';
import type { Standing, State, TracedError } from './standings';
import { verdictsOn } from './students';
import { censusOf, fewOf, traceOf, type Census } from './tracing';

/** Enough to list and rank an error. It counts the members who ever chose it or have a verdict on it. */
export interface ErrorCount {
  cluster: ShownCluster;
  states: Record<State, number>;
  /** Their places among the members. */
  showing: number[];
}

export interface GroupError extends TracedError {
  members: Member[];
  /** Of those who had a chance to choose it or have a verdict on it, in their order. */
  met: Standing[];
  /** Most pressing first. */
  showing: Standing[];
}

export async function errorIn(
  view: CourseView,
  members: Member[],
  cluster: ShownCluster,
): Promise<GroupError> {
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
  trace: ErrorTrace,
  cluster: ShownCluster,
  members: Member[],
  verdicts: GroupError['verdicts'] = new Map(),
  judged: number[] = [],
): GroupError {
  const error = { cluster, trace, tentative: trace.backing.tentative, verdicts };
  const placeOf = placesIn(members, trace.tracer.data);
  const places = new Int32Array([...trace.chances.students, ...judged])
    .map((student) => placeOf[student])
    .filter((place) => place !== NONE)
    .sort()
    .filter((place, i, all) => place !== all[i - 1]);
  const met = [...places].map((place) => standingOf(error, members[place]));
  return { ...error, members, met, showing: met.filter(isShowing).sort(byUrgency) };
}

const detailOnce = derived((trace: ErrorTrace, cluster: ShownCluster, members: Member[]) =>
  detail(trace, cluster, members),
);

export async function inDetail(view: CourseView, members: Member[], errors: { cluster: ShownCluster }[]) {
  const [detailed, pause] = [[] as GroupError[], pacer()];
  for (const { cluster } of errors) {
    detailed.push(await errorIn(view, members, cluster));
    await pause();
  }
  return detailed;
}

/** The errors that people or responses back, those that most members show first, and among equals the surest. */
export async function errorsIn(
  view: CourseView,
  members: Member[],
  { picks = 2 } = {},
): Promise<ErrorCount[]> {
  const clusters = clustersMet(view, members, picks).filter((cluster) => !backing(cluster).tentative);
  return (await countAll(view, members, clusters)).sort(
    (a, b) => b.showing.length - a.showing.length || a.states.possible - b.states.possible,
  );
}

/** The tentative errors that the most members' answers fit. */
export async function patternsIn(view: CourseView, members: Member[], most: number): Promise<GroupError[]> {
  const clusters = clustersMet(view, members, 2).filter((cluster) => backing(cluster).tentative);
  const patterns = await countAll(view, members, clusters);
  return inDetail(view, members, patterns.sort((a, b) => b.showing.length - a.showing.length).slice(0, most));
}

/** Of the students who have had a chance to choose an error, how many show it. */
export interface Share {
  some: number;
  of: number;
}

export function shareIn({ met }: GroupError): Share {
  const tested = met.filter(({ chances }) => chances > 0);
  return { some: tested.filter(isShowing).length, of: tested.length };
}

/** With all teachers' verdicts, so that it is the same on every class's page and for every teacher. */
export async function shareInCourse(view: CourseView, cluster: ShownCluster, all: Verdict[]): Promise<Share> {
  const verdicts = new Map(all.map((verdict) => [verdict.studentId, verdict]));
  const judged = [...verdicts.keys()]
    .map((id): Member => ({ id, student: view.find(id), label: '', taught: false }))
    .filter(({ student }) => student !== NONE)
    .sort((a, b) => a.student - b.student);
  const apart = new Set(judged.map(({ student }) => student));
  const { students, bands, met } = await censusOf(view, cluster);
  const others = students.filter((student, i) => !apart.has(student) && shows(BANDS[bands[i]]));
  const trace = await traceOf(view, cluster, judged);
  return { some: others.length + shareIn(detail(trace, cluster, judged, verdicts)).some, of: met };
}

/** Per student of the course, their place among the members or NONE. */
export const placesIn = derived((members: Member[], data: Dataset) => {
  const places = new Int32Array(data.students.length).fill(NONE);
  members.forEach(({ student }, place) => (places[student] = place));
  return places;
});

/** Per option, the errors that are traced through it. */
export const errorsOfOption = derived(({ clusters }: Findings) =>
  groupBy(clusters.flatMap(tiesOf), ({ option }) => option),
);

const tiesOf = (cluster: ShownCluster) => {
  const { options, tentative } = backing(cluster);
  return options.map((option) => ({ option, cluster, tentative }));
};

/** Those that one of the members chose at least `picks` times or has a verdict on. Nobody can show any other. */
function clustersMet(view: CourseView, members: Member[], picks: number): ShownCluster[] {
  const { data, findings, notes } = view;
  // A large group has met nearly all.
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
  members: Member[],
  clusters: ShownCluster[],
): Promise<ErrorCount[]> {
  const [counts, pause] = [[] as ErrorCount[], pacer()];
  const placeOf = placesIn(members, view.data);
  for (const cluster of clusters) {
    const census = await censusOf(view, cluster, members);
    const places = [...verdictsOn(view, cluster).keys()].map((id) => placeOf[view.find(id)]);
    const judged = places.filter((place) => place >= 0).map((place) => members[place]);
    const count =
      judged.length > 0
        ? tally(census, cluster, placeOf, (await errorIn(view, judged, cluster)).met)
        : tallyOnce(census, cluster, placeOf);
    if (STATES.some((state) => count.states[state] > 0)) counts.push(count);
    await pause();
  }
  return counts;
}

/** `judged` are those whose state a verdict may have changed. */
function tally(
  census: Census,
  cluster: ShownCluster,
  placeOf: Int32Array,
  judged: Standing[] = [],
): ErrorCount {
  const states = Object.fromEntries(STATES.map((state) => [state, 0])) as ErrorCount['states'];
  const showing: number[] = [];
  const add = (student: number, state: State) => {
    states[state]++;
    if (isShowing({ state })) showing.push(placeOf[student]);
  };
  const [apart, { tentative }] = [new Set(judged.map(({ member }) => member.student)), backing(cluster)];
  census.students.forEach((student, i) => {
    if (placeOf[student] !== NONE && !apart.has(student))
      add(student, stateOf(BANDS[census.bands[i]], tentative));
  });
  for (const { member, state } of judged) add(member.student, state);
  return { cluster, states, showing };
}

const tallyOnce = derived((census: Census, cluster: ShownCluster, placeOf: Int32Array) =>
  tally(census, cluster, placeOf),
);
