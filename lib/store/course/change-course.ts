import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import type { Course } from '@/lib/store/accounts/access';
import type { Transaction } from '@/lib/store/db/connection';
import { enqueue } from '@/lib/store/runs/runs';

/**
 * - `bank`: questions, options, keys or wording.
 * - `new responses`: an import's responses, with the students and class moves that came with them.
 * - `students`: any other change to students or responses, such as a merge, a move, an undo or an erasure.
 * - `names`: what a class or a student is called on pages.
 * - `decisions`: labels, the library or images.
 * - `result` and `fit`: a run has stored its clusters, or its fitted parameters.
 */
export type CourseChange = 'bank' | 'new responses' | 'students' | 'names' | 'decisions' | 'result' | 'fit';

/** The changes to what a run reads, which put the last run out of date. */
export const DATA_CHANGES: CourseChange[] = ['bank', 'new responses', 'students'];

/** Something that was read from a course, with the course's row at that time. */
export interface Loaded<Value> {
  course: Course;
  value: Value;
}

type ChangedAt = Partial<Record<CourseChange, number>> | null;

/**
 * Every transaction that changes what pages show of a course calls this, so that its snapshot is replaced. Where the
 * data has changed, it queues a run in the name of the user `by`.
 */
export async function changeCourse(
  tx: Transaction,
  courseId: string,
  changes: CourseChange[],
  by?: string,
): Promise<Course> {
  const changesData = changes.some((kind) => DATA_CHANGES.includes(kind));
  if (by && changesData && (await tx.question.count({ where: { courseId }, take: 1 })) > 0)
    await enqueue(tx, by, courseId, 'analysis', DEFAULT_SETTINGS);

  const course = await tx.course.findUniqueOrThrow({ where: { id: courseId } });
  const version = course.version + 1;
  return tx.course.update({
    where: { id: courseId },
    data: {
      version,
      changedAt: {
        ...(course.changedAt as ChangedAt),
        ...Object.fromEntries(changes.map((kind) => [kind, version])),
      },
      dataVersion: course.dataVersion + Number(changesData),
      decisionVersion: course.decisionVersion + Number(changes.includes('decisions')),
    },
  });
}

export function hasChanged(earlier: Course, now: Course, kinds: CourseChange[]): boolean {
  return kinds.some((kind) => ((now.changedAt as ChangedAt)?.[kind] ?? 0) > earlier.version);
}
