// Where each student stands on an error: the diagnosis, with the teacher's verdict laid over it.
import type { Diagnosis } from '@/lib/data/analysis';
import { groupBy } from '@/lib/data/groups';
import type { Findings } from '@/lib/db/findings';
import { rowsOf } from '@/lib/db/new-responses';
import type { ShownCluster } from '@/lib/db/overlay';
import type { Verdict } from '@/lib/db/teacher-notes';
import { bandOf, shows, type Band } from '@/lib/inference/bands';
import type { ErrorTrace, Step } from '@/lib/inference/error-trace';
import { chosenOption, isReadable } from './answers';
import { derived } from './derived';
import type { Member } from './groups';
import type { CourseView } from './load';
import { backing, traceOf, verdictsOn } from './students';

/** `tentative` stands in for likely and possible where the error itself is in doubt. */
export type State = Band | 'confirmed' | 'dismissed' | 'tentative';

/** Most pressing first. */
export const STATES: State[] = [
  'confirmed',
  'likely',
  'possible',
  'tentative',
  'overcome',
  'unclear',
  'dismissed',
  'unlikely',
];

export interface Standing extends Pick<Diagnosis, 'probability' | 'picked' | 'chances'> {
  member: Member;
  state: State;
  verdict?: Verdict;
}

export interface TracedError {
  cluster: ShownCluster;
  trace: ErrorTrace;
  tentative: boolean;
  verdicts: Map<number, Verdict>;
}

export interface GroupError extends TracedError {
  /** One per member, in their order. */
  standings: Standing[];
  /** Most pressing first. */
  showing: Standing[];
}

/** A confirmation lapses once the diagnosis has cleared and this many later chances in a row were passed over. */
const CHANCES_TO_LAPSE = 2;
const NO_CHANCE = { student: -1, probability: 0, peak: 0, picked: 0, chances: 0 };

export function isShowing({ state }: { state: State }): boolean {
  return STATES.indexOf(state) < STATES.indexOf('overcome');
}

export function byUrgency(a: Standing, b: Standing): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.probability - a.probability;
}

export function countOf(standings: Standing[], state: State): number {
  return standings.filter((standing) => standing.state === state).length;
}

const diagnosesOf = derived(
  ({ diagnoses }: ErrorTrace) => new Map(diagnoses.map((each) => [each.student, each])),
);

/** Now, or as it was after one of the student's chances; `null` is before their first. */
export function standingOf(error: TracedError, member: Member, step?: Step | null): Standing {
  const latest = diagnosesOf(error.trace).get(member.student) ?? NO_CHANCE;
  const diagnosis = step === undefined ? latest : (step ?? NO_CHANCE);
  const { probability, picked, chances } = diagnosis;
  const verdict = error.verdicts.get(member.id);
  const band = bandOf(diagnosis);
  let state: State = band;
  if (verdict?.holds === false) state = 'dismissed';
  else if (error.tentative) state = shows(band) ? 'tentative' : band;
  else if (verdict && chances === latest.chances) {
    const since = error.trace.timeline(member.student).slice(verdict.chances).slice(-CHANCES_TO_LAPSE);
    const passedOver = since.filter(({ chose }) => !chose).length === CHANCES_TO_LAPSE;
    state = passedOver && (band === 'overcome' || band === 'unlikely') ? 'overcome' : 'confirmed';
  }
  return { member, state, verdict, probability, picked, chances };
}

/** As it was just before a moment, from what had been answered by then. */
export function standingBefore(view: CourseView, error: TracedError, member: Member, time: number): Standing {
  const steps = error.trace.timeline(member.student);
  return standingOf(
    error,
    member,
    steps.findLast(({ row }) => !((view.knownAt?.[row] ?? NaN) >= time)) ?? null,
  );
}

export async function errorIn(
  view: CourseView,
  members: Member[],
  cluster: ShownCluster,
): Promise<GroupError> {
  const trace = await traceOf(view, cluster);
  const error = { cluster, trace, tentative: trace.backing.tentative, verdicts: verdictsOn(view, cluster) };
  const standings = members.map((member) => standingOf(error, member));
  return { ...error, standings, showing: standings.filter(isShowing).sort(byUrgency) };
}

/** Per option, the errors that are traced through it. */
export const errorsOfOption = derived(({ clusters }: Findings) =>
  groupBy(
    clusters.flatMap((cluster) => {
      const { options, tentative } = backing(cluster);
      return options.map((option) => ({ option, cluster, tentative }));
    }),
    ({ option }) => option,
  ),
);

/**
 * The errors that one of the members chose at least `picks` times or has a verdict on, widest spread first.
 * Nobody can show any other, so those need no tracing.
 */
export async function errorsIn(
  view: CourseView,
  members: Member[],
  { tentative = false, picks = 2 } = {},
): Promise<GroupError[]> {
  const errorsOf = errorsOfOption(view.findings);
  const ids = new Set(members.map(({ id }) => id));
  const met = new Set(
    view.notes?.verdicts.filter(({ studentId }) => ids.has(studentId)).map(({ number }) => number),
  );
  for (const { student } of members) {
    const times = new Map<number, number>();
    for (const row of rowsOf(view.data, student)) {
      for (const {
        cluster: { number },
      } of errorsOf.get(chosenOption(view.data, row)) ?? []) {
        const sum = (times.get(number) ?? 0) + 1;
        times.set(number, sum);
        if (sum === picks) met.add(number);
      }
    }
  }
  const errors = [];
  for (const cluster of view.findings.clusters) {
    if (met.has(cluster.number) && backing(cluster).tentative === tentative)
      errors.push(await errorIn(view, members, cluster));
  }
  const spread = ({ showing }: GroupError) => showing.length - countOf(showing, 'possible') / 4;
  return errors.sort((a, b) => spread(b) - spread(a));
}

/** An error's options with how many of the members met and chose each: readable ones first, then the most chosen. */
export function examplesOf(view: CourseView, { trace }: TracedError, members: Member[]) {
  const { data } = view;
  const { offers, chances } = trace;
  const met = offers.map(() => new Set<number>());
  const chose = new Map(trace.backing.options.map((option) => [option, new Set<number>()]));
  for (const { student } of members) {
    const [from, to] = trace.span(student);
    for (let at = from; at < to; at++) {
      met[chances.offer[at]].add(student);
      chose.get(chosenOption(data, chances.rows[at]))?.add(student);
    }
  }
  return offers
    .flatMap(({ question, positions }, offer) =>
      positions.map((position) => {
        const option = data.optionStart[question] + position;
        const readable = isReadable(view, question);
        return { question, option, readable, met: met[offer].size, chose: chose.get(option)?.size ?? 0 };
      }),
    )
    .sort((a, b) => Number(b.readable) - Number(a.readable) || b.chose - a.chose);
}
