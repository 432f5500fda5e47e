import { authorize, type Actor } from './access';
import { readFindings, type Findings } from './findings';
import { atOneVersion } from './one-version';
import { readResponses, type Responses } from './responses';
import { readTeacherNotes } from './teacher-notes';

/** A course as one user sees it, all of one version of its data. */
export interface CourseState extends Responses {
  findings: Findings;
  /** Absent for those who are not teachers. */
  notes?: Awaited<ReturnType<typeof readTeacherNotes>>;
}

export function readCourseState(
  actor: Actor,
  courseId: string,
  { hideNames = false } = {},
): Promise<CourseState> {
  return atOneVersion(courseId, async () => {
    const { may } = await authorize(actor, courseId, 'read');
    return {
      findings: await readFindings(actor, courseId),
      ...(await readResponses(actor, courseId, { hideNames })),
      notes: may.teach ? await readTeacherNotes(actor, courseId) : undefined,
    };
  });
}
