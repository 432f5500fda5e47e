/** Who labelled what, and how. */
import { group } from 'd3-array';
import { isWrong, NONE, type Bank } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { optionAt } from '@/lib/store/course/bank';
import { read } from '@/lib/store/db/connection';
import { userNames } from './changes/history';
import { survivorOf, type Decisions, type LabelSource } from './decisions';
import type { Findings } from './findings';

export interface AttributedLabel {
  option: number;
  /** Null for "no nameable error". */
  misconception: string | null;
  source: LabelSource;
  userId: string;
  by: string;
}

/** The course's labels of named misconceptions. */
export async function listLabels(
  actor: Actor,
  courseId: string,
  { bank, decisions }: Findings,
): Promise<AttributedLabel[]> {
  await authorize(actor, courseId, 'run');
  const nameOf = await userNames();
  const rows = await read().label.findMany({
    where: { courseId },
    orderBy: [{ question: 'asc' }, { position: 'asc' }, { rank: 'asc' }],
  });
  return rows.flatMap(({ number, source, userId, ...place }) => {
    const [option, misconception] = [optionAt(bank, place), decisions.names.get(number)];
    return option !== NONE && misconception
      ? { option, misconception, source, userId, by: nameOf(userId) }
      : [];
  });
}

/** Every expert's own blind labels, whatever the course has made of their options since. */
export async function listBlindLabels(actor: Actor, courseId: string, { bank, decisions }: Findings) {
  await authorize(actor, courseId, 'run');
  return loadBlindLabels(courseId, bank, decisions);
}

/** Oldest first. A merged misconception's count for the one that it became, and an archived one's not at all. */
export async function loadBlindLabels(
  courseId: string,
  bank: Bank,
  decisions: Decisions,
): Promise<AttributedLabel[]> {
  const nameOf = await userNames();
  const rows = await read().blindLabel.findMany({ where: { courseId }, orderBy: { id: 'asc' } });
  return rows.flatMap(({ number, userId, ...place }) => {
    const option = optionAt(bank, place);
    const misconception = number === null ? null : decisions.names.get(survivorOf(decisions, number));
    if (option === NONE || !isWrong(bank, option) || misconception === undefined) return [];
    return { option, misconception, source: 'blind', userId, by: nameOf(userId) };
  });
}

/** Each option's earliest blind verdict, unless that is "no nameable error". */
export async function blindReference(courseId: string, bank: Bank, decisions: Decisions): Promise<Label[]> {
  const byOption = group(await loadBlindLabels(courseId, bank, decisions), ({ option }) => option);
  return [...byOption.values()].flatMap(([{ option, misconception }]) =>
    misconception !== null ? { option, misconception } : [],
  );
}

/** The options that the actor cannot label blind: they have done so, or have judged them in the open. */
export async function optionsJudgedBy(actor: Actor, courseId: string, bank: Bank): Promise<Set<number>> {
  await authorize(actor, courseId, 'label');
  const [where, select] = [{ courseId, userId: actor.id }, { question: true, position: true } as const];
  const places = [
    ...(await read().blindLabel.findMany({ where, select })),
    ...(await read().label.findMany({ where: { ...where, source: { in: ['chosen', 'accepted'] } }, select })),
    ...(await read().rejection.findMany({ where, select })),
    ...(await read().unnameable.findMany({ where, select })),
  ];
  return new Set(places.map((place) => optionAt(bank, place)));
}

/** The misconceptions of the actor's latest labels, last first. */
export async function recentlyUsed(actor: Actor, courseId: string, most: number): Promise<number[]> {
  await authorize(actor, courseId, 'label');
  const rows = await read().label.groupBy({
    by: 'number',
    where: { courseId, userId: actor.id, source: { in: ['chosen', 'accepted'] } },
    orderBy: { _max: { createdAt: 'desc' } },
    take: most,
  });
  return rows.map(({ number }) => number);
}
