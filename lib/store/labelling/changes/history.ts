import { authorize, type Actor } from '@/lib/store/accounts/access';
import type { Place } from '@/lib/store/course/bank';
import { read } from '@/lib/store/db/connection';
import type { Change } from '@/lib/store/db/generated/client';
import type { ChangedCell } from './draft';
import { placeAt, type OptionDecision } from './option-store';

const RECENT = 10;

export type ChangeRecord = Pick<Change, 'version' | 'kind' | 'summary' | 'undoneBy' | 'createdAt'> & {
  by: string;
};

/** Newest first. */
export async function listChanges(actor: Actor, courseId: string): Promise<ChangeRecord[]> {
  await authorize(actor, courseId, 'label');
  const rows = await read().change.findMany({
    where: { courseId },
    omit: { cells: true },
    orderBy: { version: 'desc' },
  });
  const nameOf = await userNames();
  return rows.map((row) => ({ ...row, by: nameOf(row.userId) }));
}

/** What the actor's "undo" would undo: their last edit that still stands. */
export async function lastOwnEdit(actor: Actor, courseId: string) {
  await authorize(actor, courseId, 'label');
  return read().change.findFirst({
    where: { courseId, userId: actor.id, kind: 'edit', undoneBy: null },
    select: { version: true, summary: true },
    orderBy: { version: 'desc' },
  });
}

/** An option that a recent undoing took out of a cluster. */
export async function optionUndoneFrom(
  actor: Actor,
  courseId: string,
  number: number,
): Promise<Place | undefined> {
  await authorize(actor, courseId, 'read');
  const undoings = await read().change.findMany({
    where: { courseId, kind: 'undo' },
    orderBy: { version: 'desc' },
    take: RECENT,
  });
  const cell = undoings
    .flatMap(({ cells }) => cells as unknown as ChangedCell[])
    .find(
      ({ sheet, before }) =>
        sheet === 'verdicts' && (before as OptionDecision).labels.some((label) => label.number === number),
    );
  return cell && placeAt(Number(cell.key));
}

export async function userNames(): Promise<(userId: string) => string> {
  const users = await read().user.findMany({ select: { id: true, name: true } });
  const names = new Map((await read().author.findMany()).map(({ userId, name }) => [userId, name]));
  for (const { id, name } of users) names.set(id, name);
  return (userId) => names.get(userId) ?? 'A former user';
}
