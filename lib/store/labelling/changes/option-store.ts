import { group } from 'd3-array';
import { MAX_OPTIONS } from '@/lib/data/dataset';
import type { Place } from '@/lib/store/course/bank';
import type { LabelSource } from '@/lib/store/labelling/decisions';
import type { Store } from './sheet';

export interface Authorship {
  userId: string;
  createdAt: string;
}

/** All that people have decided about one option. */
export interface OptionDecision {
  labels: (Authorship & { number: number; source: LabelSource })[];
  /** By number. */
  rejections: (Authorship & { number: number })[];
  unnameable: Authorship | null;
}

export const placeKey = ({ question, position }: Place) => question * MAX_OPTIONS + position;

export const placeAt = (key: number): Place => ({
  question: Math.floor(key / MAX_OPTIONS),
  position: key % MAX_OPTIONS,
});

const stampOf = ({ userId, createdAt }: { userId: string; createdAt: Date }): Authorship => ({
  userId,
  createdAt: createdAt.toISOString(),
});

export const verdicts: Store<number, OptionDecision> = {
  async read(tx, courseId, keys) {
    const where = { courseId, question: { in: keys.map((key) => placeAt(key).question) } };
    const labels = group(await tx.label.findMany({ where, orderBy: { rank: 'asc' } }), placeKey);
    const rejections = group(await tx.rejection.findMany({ where, orderBy: { number: 'asc' } }), placeKey);
    const marks = group(await tx.unnameable.findMany({ where }), placeKey);
    return (key) => ({
      labels: (labels.get(key) ?? []).map((row) => ({
        number: row.number,
        source: row.source,
        ...stampOf(row),
      })),
      rejections: (rejections.get(key) ?? []).map((row) => ({ number: row.number, ...stampOf(row) })),
      unnameable: marks.get(key)?.map(stampOf)[0] ?? null,
    });
  },

  async write(tx, courseId, diffs) {
    const byPosition = group(
      diffs.map(({ key }) => placeAt(key)),
      ({ position }) => position,
    );
    const where = {
      courseId,
      OR: [...byPosition].map(([position, places]) => ({
        position,
        question: { in: places.map(({ question }) => question) },
      })),
    };
    const rows = <Row>(pick: (verdict: OptionDecision) => Row[]) =>
      diffs.flatMap(({ key, after }) => pick(after).map((row) => ({ courseId, ...placeAt(key), ...row })));

    await tx.label.deleteMany({ where });
    await tx.rejection.deleteMany({ where });
    await tx.unnameable.deleteMany({ where });
    await tx.label.createMany({
      data: rows(({ labels }) => labels.map((label, rank) => ({ ...label, rank }))),
    });
    await tx.rejection.createMany({ data: rows(({ rejections }) => rejections) });
    await tx.unnameable.createMany({ data: rows(({ unnameable }) => (unnameable ? [unnameable] : [])) });
  },
};

export const blindKeyOf = (userId: string, place: Place) => `${placeKey(place)} ${userId}`;

function blindRowOf(courseId: string, key: string) {
  return { courseId, userId: key.slice(key.indexOf(' ') + 1), ...placeAt(parseInt(key)) };
}

type BlindVerdict = { number: number | null } | null;

export const blindVerdicts: Store<string, BlindVerdict> = {
  async read(tx, courseId, keys) {
    const rows = await tx.blindLabel.findMany({
      where: { OR: keys.map((key) => blindRowOf(courseId, key)) },
    });
    const stored = new Map(rows.map((row) => [blindKeyOf(row.userId, row), { number: row.number }]));
    return (key) => stored.get(key) ?? null;
  },

  async write(tx, courseId, diffs) {
    for (const { key, after } of diffs) {
      await tx.blindLabel.deleteMany({ where: blindRowOf(courseId, key) });
      if (after) await tx.blindLabel.create({ data: { ...blindRowOf(courseId, key), ...after } });
    }
  },
};
