import { group } from 'd3-array';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { mayChangeKey } from '@/lib/store/course/keys';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import type { Prisma } from '@/lib/store/db/generated/client';
import type { NumberedCluster } from '@/lib/store/runs/results';
import { ConflictError, Draft, type ChangedCell } from './draft';
import { BLANK_ENTRY } from './library-store';
import type { OptionDecision } from './option-store';

/** Puts back what a change replaced, whole or not at all. This is a change too, so undoing it redoes the first. */
export async function undoChange(actor: Actor, courseId: string, version: number): Promise<void> {
  if (!(await isOwnKeyChange(actor, courseId, version))) await authorize(actor, courseId, 'label');
  await write((tx) => revertChange(tx, actor, courseId, version));
}

/** A teacher may undo their own correction of a key, for as long as that key is theirs to change. */
async function isOwnKeyChange(actor: Actor, courseId: string, version: number): Promise<boolean> {
  const change = await read().change.findFirst({ where: { courseId, version, userId: actor.id } });
  const cell = (change?.cells as unknown as ChangedCell[] | undefined)?.at(0);
  return cell?.sheet === 'keys' && mayChangeKey(actor, courseId, Number(cell.key));
}

/** Resolves to the version that undoes it. */
export async function revertChange(tx: Transaction, actor: Actor, courseId: string, version: number) {
  const where = { courseId_version: { courseId, version } };
  const change = await tx.change.findUnique({ where });
  if (!change) throw new InputError('There is no such change.');
  if (change.undoneBy !== null) throw new ConflictError('That change has been undone already.');

  const draft = new Draft(tx, actor, courseId);
  await restore(draft, change.cells as unknown as ChangedCell[], version);
  await regroup(draft, change.createdAt);
  await keepEntriesInUse(draft, change.createdAt);
  await checkEntries(draft);
  const [, undone, what] = /^(Undid: |Redid: )?(.*)$/s.exec(change.summary) ?? [];
  const undoneBy = await draft.commit('undo', `${undone === 'Undid: ' ? 'Redid' : 'Undid'}: ${what}`);
  if (undoneBy === undefined)
    throw new InputError('This misconception is in use by now. Archive it instead.');
  await tx.change.update({ where, data: { undoneBy } });
  return undoneBy;
}

async function restore(draft: Draft, cells: ChangedCell[], version: number): Promise<void> {
  const moved: ChangedCell[] = [];
  for (const [name, stored] of group(cells, ({ sheet }) => sheet)) {
    const sheet = draft.sheet(name);
    const present = await sheet.open(stored.map(({ key }) => key));
    for (const [i, cell] of stored.entries()) if (!sheet.revert(present[i], cell)) moved.push(cell);
  }
  if (moved.length === 0) return;
  const later = await draft.laterChange(moved, version);
  throw new ConflictError(
    `Undoing this would overwrite later work.${later ? ` Undo that first. ${later}` : ''}`,
  );
}

/** A run since the merge of an unnamed cluster has not found it again, so its options are put in it as by a split. */
async function regroup({ tx, courseId, sheets, stamp }: Draft, madeAt: Date): Promise<void> {
  const unmerged = sheets.entries.diffs.find(({ before, after }) => before?.mergedInto && !after?.name);
  const found = unmerged && (await numbersFound(tx, { courseId, endedAt: { gt: madeAt } }));
  if (!unmerged || !found || found.has(unmerged.key)) return;
  const has = ({ labels }: OptionDecision, wanted?: number | null) =>
    labels.some(({ number }) => number === wanted);
  const merged = (verdict: OptionDecision) =>
    verdict.labels.some(
      ({ number, source }) => number === unmerged.before?.mergedInto && source !== 'anchor',
    );
  for (const { before, after } of sheets.verdicts.diffs) {
    if (!merged(before) || merged(after) || has(after, unmerged.key) || after.unnameable) continue;
    after.labels = [...after.labels, { number: unmerged.key, source: 'accepted', ...stamp }];
    unmerged.after ??= { ...BLANK_ENTRY };
  }
}

/** The clusters of the last of some runs, if any has finished. */
async function numbersFound(tx: Transaction, run: Prisma.RunWhereInput): Promise<Set<number> | null> {
  const result = await tx.result.findFirst({
    where: { run: { ...run, experimental: false } },
    select: { clusters: true },
    orderBy: { runId: 'desc' },
  });
  return result && new Set((result.clusters as unknown as NumberedCluster[]).map(({ number }) => number));
}

/** A misconception that the change created stays if later changes, or teachers' notes, rely on it. */
async function keepEntriesInUse({ tx, courseId, sheets }: Draft, madeAt: Date): Promise<void> {
  const removed = sheets.entries.diffs.filter(({ after }) => after === null);
  if (removed.length === 0) return;
  const uses = new Map<number | null, number>();
  const add = (rows: { number: number | null }[], by: number) => {
    for (const { number } of rows) uses.set(number, (uses.get(number) ?? 0) + by);
  };
  const query = { where: { courseId }, select: { number: true } } as const;
  add(await tx.label.findMany(query), 1);
  add(await tx.rejection.findMany(query), 1);
  add(await tx.blindLabel.findMany(query), 1);
  const merged = await tx.misconception.findMany({ where: { courseId, mergedInto: { not: null } } });
  add(
    merged.map(({ mergedInto }) => ({ number: mergedInto })),
    1,
  );
  add(await notedByTeachers(tx, courseId, madeAt), 1);
  for (const { before, after } of sheets.verdicts.diffs) {
    add([...before.labels, ...before.rejections], -1);
    add([...after.labels, ...after.rejections], 1);
  }
  for (const { before } of sheets.blind.diffs) add(before ? [before] : [], -1);
  for (const { before } of sheets.entries.diffs) add([{ number: before?.mergedInto ?? null }], -1);
  for (const cell of removed) if (uses.get(cell.key)) cell.after = cell.before;
}

/** Leaves out clusters that a run had already found. Those keep their number and notes, and only lose their name. */
async function notedByTeachers(tx: Transaction, courseId: string, madeAt: Date) {
  const query = { where: { student: { courseId } }, select: { number: true } } as const;
  const noted = [...(await tx.verdict.findMany(query)), ...(await tx.reteaching.findMany(query))];
  if (noted.length === 0) return [];
  const found = await numbersFound(tx, { courseId, endedAt: { lte: madeAt } });
  return noted.filter(({ number }) => !found?.has(number));
}

/** What comes back must still make sense: its names free, and its misconceptions there. */
async function checkEntries({ tx, courseId, sheets }: Draft): Promise<void> {
  for (const { key, after } of sheets.entries.diffs) {
    const name = after?.name;
    if (name && (await tx.misconception.count({ where: { courseId, name, number: { not: key } } }))) {
      throw new InputError(`Another misconception is now called “${name}”. Rename that one first.`);
    }
  }
  const needed = new Set([
    ...sheets.verdicts.diffs
      .flatMap(({ after }) => [...after.labels, ...after.rejections])
      .map(({ number }) => number),
    ...sheets.entries.diffs.flatMap(({ after }) => after?.mergedInto ?? []),
  ]);
  const gone = (await sheets.entries.open([...needed])).find(({ after }) => after?.mergedInto !== null);
  if (gone) throw new InputError(`Cluster ${gone.key} has since been merged or removed. Undo that first.`);
}
