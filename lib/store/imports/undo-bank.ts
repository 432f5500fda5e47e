// Takes an undone import's questions and options out of the bank, as far as nothing else relies on them.
import { isDeepStrictEqual } from 'node:util';
import { group } from 'd3-array';
import { NONE, VACANCY, type Bank } from '@/lib/data/dataset';
import { inBatches } from '@/lib/data/groups';
import { optionAt, placeOf, readBank, rowOf, type Place } from '@/lib/store/course/bank';
import { json, type Transaction } from '@/lib/store/db/connection';
import type { Import } from '@/lib/store/db/generated/client';
import { unpack } from '@/lib/store/db/packing';
import type { ChangedCell } from '@/lib/store/labelling/changes/draft';
import type { Key } from '@/lib/store/labelling/changes/key-store';
import { placeAt } from '@/lib/store/labelling/changes/option-store';
import { notedNumbers } from '@/lib/store/runs/analyses';
import { restartRuns } from '@/lib/store/runs/queue';
import { loadResult, replaceResult } from '@/lib/store/runs/results';
import { shownRun } from '@/lib/store/runs/runs';
import { finishedIn } from './scope';
import { addedQuestions, undoOf } from './undo-record';

const QUESTIONS_PER_QUERY = 500;

/**
 * `own` is already marked as undone. This also removes questions that earlier undos kept only for this import's
 * sake.
 */
export async function restoreBank(tx: Transaction, own: Import): Promise<void> {
  const { courseId } = own;
  const imports = await tx.import.findMany({ where: finishedIn(courseId), orderBy: { id: 'asc' } });
  const undone = imports.filter(
    ({ id, undoneAt, questions }) => id === own.id || (undoneAt && questions > 0),
  );
  if (undone.every(({ questions }) => questions === 0) && undoOf(own).edited.length === 0) return;

  const before = await readBank(courseId, tx);
  const standing = imports.filter(({ id, undoneAt, undo }) => id > undone[0].id && !undoneAt && undo);
  const used = await placesInUse(tx, before, undone[0], standing);
  await restoreEdited(tx, own, before, used, standing);
  for (const row of undone) {
    const left = addedQuestions(row).filter((question) => used.has(question));
    const unused = addedQuestions(row).filter((question) => !used.has(question));
    for (const some of inBatches(unused, QUESTIONS_PER_QUERY))
      await tx.question.updateMany({ where: { courseId, index: { in: some } }, data: rowOf(VACANCY) });
    const data = { questions: left.length, undo: json({ ...undoOf(row), left }) };
    await tx.import.update({ where: { id: row.id }, data });
  }
  // A removed question leaves an empty slot so that later ones keep their place, which the last ones do not need.
  const last = await tx.question.aggregate({
    where: { courseId, name: { not: VACANCY.id } },
    _max: { index: true },
  });
  await tx.question.deleteMany({ where: { courseId, index: { gt: last._max.index ?? NONE } } });
  await forgetRemoved(tx, undone[0], before, await readBank(courseId, tx));
}

/** By question, the last of its positions that anything relies on, or NONE if that is only the question itself. */
async function placesInUse(tx: Transaction, bank: Bank, since: Import, standing: Import[]) {
  const { courseId } = since;
  const used = new Map<number, number>();
  const use = ({ question, position }: Place) =>
    used.set(question, Math.max(used.get(question) ?? NONE, position));

  for (const row of standing) {
    const { edited, listed = [] } = undoOf(row);
    for (const question of [...edited.map(({ index }) => index), ...listed])
      use({ question, position: (bank.questions.at(question)?.options.length ?? 0) - 1 });
    const histories = await tx.history.findMany({
      where: { importId: row.id },
      select: { questions: true, answers: true },
    });
    for (const history of histories) {
      const answers = unpack(history.answers, Int8Array);
      unpack(history.questions, Int32Array).forEach((question, i) => use({ question, position: answers[i] }));
    }
  }

  const cells = (await changesSince(tx, since)).flatMap((change) => change.cells);
  for (const steps of group(cells, ({ sheet, key }) => `${sheet} ${key}`).values()) {
    const place = placeOfCell(steps[0]);
    if (place && !isDeepStrictEqual(steps[0].before, steps[steps.length - 1].after)) use(place);
  }
  for (const { index, key } of await tx.question.findMany({ where: { courseId, keyFixed: true } }))
    use({ question: index, position: key });
  (await tx.keyDoubt.findMany({ where: { class: { courseId } } })).forEach(use);

  const [noted, run] = [await notedNumbers(tx, courseId), await shownRun(courseId, tx)];
  for (const { number, members } of run && noted.size > 0
    ? (await loadResult(run.id, bank, tx)).clusters
    : [])
    if (noted.has(number)) for (const { option } of members) use(placeOf(bank, option));
  return used;
}

/** Their wording has been put back with the import's other decisions. A first key stays for later responses. */
async function restoreEdited(
  tx: Transaction,
  own: Import,
  bank: Bank,
  used: Map<number, number>,
  standing: Import[],
) {
  const editedSince = new Set(
    standing.flatMap((row) => (row.id > own.id ? undoOf(row).edited.map(({ index }) => index) : [])),
  );
  for (const { index, before, key } of undoOf(own).edited) {
    const where = { courseId: own.courseId, index };
    if (before.key !== NONE || !used.has(index))
      await tx.question.updateMany({ where: { ...where, key, keyFixed: false }, data: { key: before.key } });
    if (editedSince.has(index)) continue;
    const now = await tx.question.findFirstOrThrow({ where });
    const size = Math.max(before.options.length, (used.get(index) ?? NONE) + 1, now.key + 1);
    const { options, image } = rowOf({ ...before, options: bank.questions[index].options.slice(0, size) });
    await tx.question.updateMany({ where, data: { options, image } });
  }
}

/** A freed place will be another option's, so neither a redo nor a stored result may still point at it. */
async function forgetRemoved(tx: Transaction, since: Import, before: Bank, bank: Bank): Promise<void> {
  if (
    bank.questions.length === before.questions.length &&
    bank.questionOf.length === before.questionOf.length
  )
    return;
  const { courseId } = since;
  const isThere = (place?: Place) =>
    !place ||
    (place.position === NONE
      ? Boolean(bank.questions.at(place.question)?.id)
      : optionAt(bank, place) !== NONE);
  for (const { version, cells } of await changesSince(tx, since)) {
    const [where, left] = [{ courseId, version }, cells.filter((cell) => isThere(placeOfCell(cell)))];
    if (left.length === 0) await tx.change.deleteMany({ where });
    else if (left.length < cells.length) await tx.change.updateMany({ where, data: { cells: json(left) } });
  }

  await restartRuns(tx, { courseId, kind: 'analysis' });
  const results = await tx.result.findMany({
    where: { run: { courseId, dataVersion: { gte: since.version ?? 0 } } },
    select: { runId: true },
  });
  for (const { runId } of results) await replaceResult(tx, runId, bank, await loadResult(runId, bank, tx));
}

async function changesSince(tx: Transaction, { courseId, createdAt }: Import) {
  const rows = await tx.change.findMany({
    where: { courseId, createdAt: { gte: createdAt } },
    orderBy: { version: 'asc' },
  });
  return rows.map(({ version, cells }) => ({ version, cells: cells as unknown as ChangedCell[] }));
}

/** Its position is NONE where the cell is about a whole question. */
function placeOfCell({ sheet, key, before, after }: ChangedCell): Place | undefined {
  if (sheet === 'entries') return undefined;
  const number = parseInt(String(key));
  if (sheet === 'keys')
    return { question: number, position: Math.max((before as Key).key, (after as Key).key) };
  return sheet === 'verdicts' || sheet === 'blind' ? placeAt(number) : { question: number, position: NONE };
}
