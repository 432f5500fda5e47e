import type { Bank } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import type { Actor } from './access';
import { placeOf } from './bank';
import type { Transaction } from './connection';
import { loadDecisions, takeNumbers } from './decisions';

/** Adds a file's labels, but never against what the course has already decided: those are counted as `overruled`. */
export async function saveLabels(
  tx: Transaction,
  actor: Actor,
  courseId: string,
  bank: Bank,
  labels: Label[],
) {
  const decisions = await loadDecisions(tx, courseId, bank);
  const pair = (option: number, name?: string | null) => `${option} ${name ?? ''}`;
  const pairsOf = (ties: { option: number; number: number }[]) =>
    new Set(ties.map(({ option, number }) => pair(option, decisions.names.get(number))));
  const [present, rejected] = [pairsOf(decisions.labels), pairsOf(decisions.rejections)];
  const decided = new Set([
    ...decisions.labels.filter(({ source }) => source !== 'anchor').map(({ option }) => option),
    ...decisions.unnameable,
  ]);

  const fresh = new Map(labels.map((label) => [pair(label.option, label.misconception), label]));
  for (const key of present) fresh.delete(key);
  const added = [...fresh].flatMap(([key, label]) =>
    decided.has(label.option) || rejected.has(key) ? [] : label,
  );

  const numberOf = new Map([...decisions.names].map(([number, name]) => [name, number]));
  const names = [...new Set(added.map((label) => label.misconception))].filter((name) => !numberOf.has(name));
  const first = await takeNumbers(tx, courseId, names.length);
  names.forEach((name, i) => numberOf.set(name, first + i));
  await tx.misconception.createMany({
    data: names.map((name, i) => ({ courseId, name, number: first + i })),
  });
  await tx.label.createMany({
    data: added.map(({ option, misconception }) => ({
      courseId,
      number: numberOf.get(misconception) as number,
      ...placeOf(bank, option),
      source: 'imported' as const,
      userId: actor.id,
    })),
  });
  return { added: added.length, overruled: fresh.size - added.length };
}
