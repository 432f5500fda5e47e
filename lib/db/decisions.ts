import { NONE, type Bank } from '@/lib/data/dataset';
import type { Guidance } from '@/lib/data/guidance';
import { optionAt, type Place } from './bank';
import type { Transaction } from './connection';
import type { LabelSource } from './generated/client';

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

/** All that people have decided about a course's options. */
export interface Decisions {
  /** By number. Null for a cluster that has been edited but not named. */
  names: Map<number, string | null>;
  notes: Map<number, Notes>;
  labels: (Tie & { source: LabelSource })[];
  rejections: Tie[];
  unnameable: number[];
}

export async function loadDecisions(db: Transaction, courseId: string, bank: Bank): Promise<Decisions> {
  const where = { courseId };
  const place = { question: true, position: true } as const;
  // A decision may be about an option that was imported after this bank was read.
  const located = <Row extends Place>(rows: Row[]) =>
    rows.map((row) => ({ ...row, option: optionAt(bank, row) })).filter(({ option }) => option !== NONE);

  const labels = await db.label.findMany({ where, select: { ...place, number: true, source: true } });
  const rejections = await db.rejection.findMany({ where, select: { ...place, number: true } });
  const unnameable = await db.unnameable.findMany({ where, select: place });
  // Last, so that it holds every misconception that the others refer to.
  const misconceptions = await db.misconception.findMany({ where, orderBy: { number: 'asc' } });
  return {
    names: new Map(misconceptions.map(({ number, name }) => [number, name])),
    notes: new Map(misconceptions.map((row) => [row.number, row])),
    labels: located(labels),
    rejections: located(rejections),
    unnameable: located(unnameable).map(({ option }) => option),
  };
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
