import type { Course } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import { undoOf } from '@/lib/store/imports/undo-record';

/** How a course's data has changed, where that is only by new responses and edits of the bank. */
export interface Growth {
  imports: { id: number; responses: number }[];
  /** Students whom those imports put in another class. */
  moved: number[];
  bankChanged: boolean;
}

/** What an edit of the bank alone does to its course. */
export const BANK_EDIT = { dataVersion: { increment: 1 }, bankEdits: { increment: 1 } };

/** Undefined if anything else has happened, since every change of the data takes one version. */
export async function growthSince(earlier: Course, course: Course): Promise<Growth | undefined> {
  const imports = await read().import.findMany({
    where: {
      courseId: course.id,
      version: { gt: earlier.dataVersion, lte: course.dataVersion },
      responses: { gt: 0 },
    },
    select: { id: true, responses: true, questions: true, undo: true },
  });
  const [versions, edits] = [course.dataVersion - earlier.dataVersion, course.bankEdits - earlier.bankEdits];
  if (versions <= 0 || versions !== imports.length + edits) return undefined;
  const undos = imports.map(undoOf);
  return {
    imports,
    moved: undos.flatMap(({ classes }) => classes.moved.flatMap(({ ids }) => ids)),
    bankChanged: edits > 0 || imports.some(({ questions }, i) => questions + undos[i].edited.length > 0),
  };
}
