import { NONE } from '@/lib/data/dataset';
import type { Store } from './sheet';

/** A question's key. One that a person has set is fixed, so that no upload changes it. */
export interface Key {
  key: number;
  keyFixed: boolean;
}

export const keys: Store<number, Key> = {
  async read(tx, courseId, questions) {
    const rows = await tx.question.findMany({
      where: { courseId, index: { in: questions } },
      select: { index: true, key: true, keyFixed: true },
    });
    const stored = new Map(rows.map(({ index, ...key }) => [index, key]));
    return (question) => stored.get(question) ?? { key: NONE, keyFixed: false };
  },

  async write(tx, courseId, diffs) {
    for (const { key: index, after } of diffs)
      await tx.question.updateMany({ where: { courseId, index }, data: after });
  },
};
