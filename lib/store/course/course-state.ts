// What one user may read of a course's snapshot.
import type { Dataset } from '@/lib/data/dataset';
import type { Fit } from '@/lib/data/fit';
import { authorize, type Access, type Actor } from '@/lib/store/accounts/access';
import type { Findings } from '@/lib/store/labelling/findings';
import { studentsTaught, teachingOf, type Teaching } from '@/lib/store/teaching/teacher-access';
import { teacherNotesIn } from '@/lib/store/teaching/teacher-notes';
import type { StoredDataset } from './dataset';
import type { Roster } from './roster';
import { withSnapshot, type CourseSnapshot } from './snapshot';

export interface Responses extends Roster {
  /** The whole course, since models are fitted to all of it, but with every student's name left blank. */
  data: Dataset;
  knownAt: StoredDataset['knownAt'];
  /** The last that a run stored, which may be of other data. */
  fit?: Fit;
}

export interface CourseState extends Responses {
  findings: Findings;
  /** Absent for those who are not teachers. */
  notes?: Awaited<ReturnType<typeof teacherNotesIn>>;
}

export function readCourseState(
  actor: Actor,
  courseId: string,
  { hideNames = false } = {},
): Promise<CourseState> {
  return withAccess(actor, courseId, async (snapshot, access) => {
    const teaching = await teachingOf(actor, access);
    const ownStudents = studentsTaught(actor, courseId, teaching);
    return {
      findings: await snapshot.findings(),
      ...(await responsesIn(snapshot, access, teaching, hideNames)),
      notes: access.may.teach ? await teacherNotesIn(snapshot, { ownStudents }) : undefined,
    };
  });
}

export function readResponses(
  actor: Actor,
  courseId: string,
  { hideNames = false } = {},
): Promise<Responses> {
  return withAccess(actor, courseId, async (snapshot, access) =>
    responsesIn(snapshot, access, await teachingOf(actor, access), hideNames),
  );
}

export function readFindings(actor: Actor, courseId: string): Promise<Findings> {
  return withAccess(actor, courseId, (snapshot) => snapshot.findings());
}

export function readRunChanges(actor: Actor, courseId: string) {
  return withAccess(actor, courseId, (snapshot) => snapshot.runChanges());
}

async function withAccess<Result>(
  actor: Actor,
  courseId: string,
  work: (snapshot: CourseSnapshot, access: Access) => Promise<Result>,
): Promise<Result> {
  const access = await authorize(actor, courseId, 'read');
  // The snapshot's row may be newer, and says whether the course has classes, which decides whom a teacher sees.
  return withSnapshot(courseId, (snapshot) => work(snapshot, { ...access, course: snapshot.course }));
}

async function responsesIn(
  snapshot: CourseSnapshot,
  access: Access,
  teaching: Teaching,
  hideNames: boolean,
): Promise<Responses> {
  const { anonymous, knownAt } = await snapshot.dataset();
  const seesEveryone = access.roles.some((role) => role !== 'teacher');
  const roster = (await snapshot.rosters())({ ...teaching, seesEveryone, hideNames });
  return { ...roster, data: anonymous, knownAt, fit: await snapshot.fit() };
}
