import { NONE, type Bank } from '@/lib/data/dataset';
import type { Guidance } from '@/lib/data/guidance';
import { optionAt, type Place } from '@/lib/store/course/bank';
import type { Transaction } from '@/lib/store/db/connection';
import type { LabelSource } from '@/lib/store/db/generated/client';

export type { LabelSource };

/** An option and the number of a misconception. */
export interface Tie {
  option: number;
  number: number;
}

/** What the library says of a misconception. Each text is empty until someone writes it. */
export interface Notes {
  description: string;
  teachingNote: string;
}

export interface Entry extends Notes {
  number: number;
  /** Null for a cluster that has been edited but not named, or merged away. */
  name: string | null;
  subjects: string[];
  archived: boolean;
  mergedInto: number | null;
}

/** All that people have decided about a course's options. Only `entries` and `retired` know of archived errors. */
export interface Decisions {
  /** By number. Null for a cluster that has been edited but not named. */
  names: Map<number, string | null>;
  entries: Map<number, Entry>;
  /** The numbers of those that are archived or merged away. */
  retired: Set<number>;
  /** By option, and an option's own in the order given. */
  labels: (Tie & { source: LabelSource })[];
  rejections: Tie[];
  unnameable: number[];
}

/** Decisions as they are stored, including the labels and rejections of retired misconceptions. */
export interface DecisionRows extends Pick<Decisions, 'labels' | 'rejections'> {
  unnameable: { option: number }[];
  entries: Entry[];
}

export async function loadDecisions(db: Transaction, courseId: string, bank: Bank): Promise<Decisions> {
  return decisionsOf(await readDecisionRows(db, courseId, bank));
}

/** All of the course's, or `only` those of some questions and misconceptions. */
export async function readDecisionRows(
  db: Transaction,
  courseId: string,
  bank: Bank,
  only?: { questions: number[]; numbers: number[] },
): Promise<DecisionRows> {
  const where = { courseId, question: only && { in: only.questions } };
  const place = { question: true, position: true } as const;
  const labels = await db.label.findMany({
    where,
    select: { ...place, number: true, source: true },
    orderBy: [{ question: 'asc' }, { position: 'asc' }, { rank: 'asc' }],
  });
  const rejections = await db.rejection.findMany({ where, select: { ...place, number: true } });
  const unnameable = await db.unnameable.findMany({ where, select: place });
  // Last, so that it holds every misconception that the others refer to.
  const numbers = only && [...only.numbers, ...[...labels, ...rejections].map(({ number }) => number)];
  const entries = await db.misconception.findMany({
    where: { courseId, number: numbers && { in: [...new Set(numbers)] } },
    omit: { courseId: true, formerName: true },
  });
  // A decision may be about an option that was imported after this bank was read.
  const located = <Row extends Place>(some: Row[]) =>
    some
      .map((row) => Object.assign(row, { option: optionAt(bank, row) }))
      .filter(({ option }) => option !== NONE);
  return {
    labels: located(labels),
    rejections: located(rejections),
    unnameable: located(unnameable),
    entries: entries.map((row) => ({ ...row, subjects: row.subjects.split('|').filter(Boolean) })),
  };
}

export function decisionsOf({ labels, rejections, unnameable, ...rows }: DecisionRows): Decisions {
  const entries = rows.entries.toSorted((a, b) => a.number - b.number);
  const retired = new Set(
    entries.filter((entry) => entry.archived || entry.mergedInto).map(({ number }) => number),
  );
  const isLive = ({ number }: { number: number }) => !retired.has(number);
  // An option can be marked "no nameable error" while its label is archived. The mark is newer, so it wins after a
  // restore.
  const marked = new Set(unnameable.map(({ option }) => option));
  return {
    names: new Map(entries.filter(isLive).map(({ number, name }) => [number, name])),
    entries: new Map(entries.map((entry) => [entry.number, entry])),
    retired,
    labels: labels.filter((label) => isLive(label) && !marked.has(label.option)),
    rejections: rejections.filter(isLive),
    unnameable: [...marked],
  };
}

/** The number that a misconception goes by now, after any merges. */
export function survivorOf(
  { entries }: { entries: Map<number, Pick<Entry, 'mergedInto'>> },
  number: number,
): number {
  // The loop is bounded, because entries read while a merge was being reversed can point at each other.
  for (let steps = entries.size; steps > 0; steps--) {
    const next = entries.get(number)?.mergedInto;
    if (!next) break;
    number = next;
  }
  return number;
}

/** What a run calls a misconception. No real name starts with a space, so an unnamed one cannot clash. */
export function nameInRun({ names }: Decisions, number: number): string {
  return names.get(number) ?? ` cluster ${number}`;
}

export function guidanceOf(decisions: Decisions, scope: 'all' | 'named'): Guidance {
  const byName = (ties: Tie[]) =>
    ties
      .filter(({ number }) => scope === 'all' || decisions.names.get(number))
      .map(({ option, number }) => ({ option, misconception: nameInRun(decisions, number) }));
  return {
    labels: byName(decisions.labels),
    rejections: byName(decisions.rejections),
    unnameable: decisions.unnameable,
  };
}

/** Reserves `count` unused cluster numbers, and returns the first. */
export async function takeNumbers(tx: Transaction, courseId: string, count: number): Promise<number> {
  const { lastNumber } = await tx.course.update({
    where: { id: courseId },
    data: { lastNumber: { increment: count } },
  });
  return lastNumber - count + 1;
}

/** The named misconceptions, archived ones too, by number. */
export function libraryOf({ entries }: Decisions): (Entry & { name: string })[] {
  return [...entries.values()].filter((entry): entry is Entry & { name: string } => entry.name !== null);
}
