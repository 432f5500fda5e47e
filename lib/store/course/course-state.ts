import { authorize, type Actor } from '@/lib/store/accounts/access';
import { readFindings, type Findings } from '@/lib/store/labelling/findings';
import { readTeacherNotes } from '@/lib/store/teaching/teacher-notes';
import { atOneVersion } from './one-version';
import { readResponses, type Responses } from './responses';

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
