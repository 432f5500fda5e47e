// Where each student stands on an error: the diagnosis, with the teacher's verdict laid over it.
import { bandOf, shows, type Band } from '@/lib/analysis/diagnosis/bands';
import type { MisconceptionTrace } from '@/lib/analysis/diagnosis/misconception-trace';
import type { Diagnosis } from '@/lib/data/analysis';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { Verdict } from '@/lib/store/teaching/teacher-notes';
import type { CourseView } from '@/lib/views/course-view';
import type { GroupMember } from './groups';
import { before, diagnosisUpTo } from './past';
import { chancesSince } from './verdicts';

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

export interface StudentStatus extends Pick<Diagnosis, 'probability' | 'picked' | 'chances'> {
  member: GroupMember;
  state: State;
  verdict?: Verdict;
}

export interface TracedMisconception {
  cluster: ShownCluster;
  trace: MisconceptionTrace;
  tentative: boolean;
  verdicts: Map<number, Verdict>;
}

/** A confirmation lapses once the diagnosis has cleared and this many later chances in a row were passed over. */
const CHANCES_TO_LAPSE = 2;

export function isShowing({ state }: { state: State }): boolean {
  return state === 'confirmed' || state === 'tentative' || state === 'likely' || state === 'possible';
}

export function byUrgency(a: StudentStatus, b: StudentStatus): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || b.probability - a.probability;
}

export function countOf(statuses: StudentStatus[], state: State): number {
  return statuses.filter((status) => status.state === state).length;
}

/** The state of a student on whom no teacher has given a verdict. */
export function stateOf(band: Band, tentative: boolean): State {
  return tentative && shows(band) ? 'tentative' : band;
}

/** A student's status now, or at an `earlier` diagnosis. */
export function statusOf(
  error: TracedMisconception,
  member: GroupMember,
  earlier?: Diagnosis,
): StudentStatus {
  const diagnosis = earlier ?? error.trace.diagnosisOf(member.student);
  const { probability, picked, chances } = diagnosis;
  const verdict = error.verdicts.get(member.id);
  const band = bandOf(diagnosis);
  let state = stateOf(band, error.tentative);
  if (verdict?.holds === false) state = 'dismissed';
  else if (verdict && !error.tentative) {
    const later = chancesSince(error.trace, member.student, verdict);
    // A confirmation speaks for the evidence that it was given on, and for what followed.
    const givenOn = error.trace.diagnosisOf(member.student).chances - later.length;
    const since = later.filter((step) => step.chances <= chances).slice(-CHANCES_TO_LAPSE);
    const passedOver = since.filter(({ chose }) => !chose).length === CHANCES_TO_LAPSE;
    if (chances >= givenOn)
      state = passedOver && (band === 'overcome' || band === 'unlikely') ? 'overcome' : 'confirmed';
  }
  return { member, state, verdict, probability, picked, chances };
}

/** A student's status just before `time`, from what had been answered by then. */
export function statusBefore(
  view: CourseView,
  error: TracedMisconception,
  member: GroupMember,
  time: number,
): StudentStatus {
  return statusOf(error, member, diagnosisUpTo(error.trace, member.student, before(view.knownAt, time)));
}
