import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { MAX_OPTIONS, NONE, type Question } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { InputError } from '@/lib/data/input-error';
import { AccessError, type Actor } from './access';
import { rowOf } from './bank';
import type { Cell } from './changes/draft';
import { revertChange } from './changes/undo';
import { dropComparisonFiles } from './comparisons';
import { write, type Transaction } from './connection';
import type { Import } from './generated/client';
import { undoClasses, type ClassUndo } from './import-classes';
import { authorizeUpload, finishedIn } from './import-scope';
import { unpack } from './packing';
import { enqueue } from './runs';

/** What an import keeps so that it can be undone. It names no student. */
export interface ImportUndo {
  /** The size of the bank before. */
  firstQuestion: number;
  /** The questions that it changed, with the key that it left each. */
  edited: { index: number; before: Question; key: number }[];
  /** The imports that held the responses which it left out. */
  leansOn: number[];
  remembered: string[];
  classes: ClassUndo;
  /** The decision version of its labels, wording and images. */
  change?: number;
}

const undoOf = (row: Import) => row.undo as unknown as ImportUndo;

/** Takes away all that an import added and puts back what it changed, whole or not at all. */
export async function undoImport(actor: Actor, courseId: string, id: number): Promise<void> {
  const { may } = await authorizeUpload(actor, courseId);
  await write(async (tx) => {
    const rows = await tx.import.findMany({
      where: { ...finishedIn(courseId), id: { gte: id }, undoneAt: null },
      orderBy: { id: 'asc' },
    });
    const [own, ...later] = rows.filter((row) => row.undo !== null) as [Import | undefined, ...Import[]];
    if (own?.id !== id) throw new InputError('This import has been undone already, or added nothing.');
    if (!actor.administrator && own.userId !== actor.id)
      throw new AccessError('Only whoever made an import, or an administrator, can undo it.');
    if (later.some((row) => undoOf(row).leansOn.includes(id)))
      throw new InputError(
        'A later import left out responses because this one holds them. Undo that one first.',
      );
    const undo = undoOf(own);
    if (!may.label) await requireStillOwn(tx, actor, own, later);

    const isLast = later.length === 0 && !(await isBuiltOn(tx, own));
    const undoneBy = await undoDecisions(tx, actor, own);
    await removeResponses(tx, own);
    await dropComparisonFiles(tx, own);
    await undoClasses(tx, undo.classes);
    await (isLast ? restoreBank(tx, own, undoneBy) : restoreKeys(tx, own));
    await tx.rememberedReply.deleteMany({
      where: { courseId, userId: own.userId, askId: { in: undo.remembered } },
    });
    await tx.import.update({
      where: { id },
      data: { undoneAt: new Date(), responses: 0, labels: 0, questions: isLast ? 0 : own.questions },
    });
    await tx.course.update({ where: { id: courseId }, data: { dataVersion: { increment: 1 } } });
    if ((await tx.history.count({ where: { import: finishedIn(courseId) }, take: 1 })) > 0)
      await enqueue(tx, actor, courseId, 'analysis', DEFAULT_SETTINGS);
  });
}

/** Its students may have gone to another teacher since, and other classes may have answered its questions. */
async function requireStillOwn(tx: Transaction, actor: Actor, own: Import, later: Import[]) {
  const { courseId } = own;
  const hasClasses = (await tx.class.count({ where: { courseId } })) > 0;
  const taught = { class: { teachers: { some: { userId: actor.id } } } };
  const others = { student: { NOT: { OR: [{ keptId: null, ...taught }, { kept: taught }] } } };
  const { edited, change, firstQuestion } = undoOf(own);
  const changed = new Set(edited.map(({ index }) => index));
  const isChanged = (q: number) =>
    changed.has(q) || (change !== undefined && q >= firstQuestion && q < firstQuestion + own.questions);
  const theirs = await tx.history.findMany({
    where: {
      importId: { in: [own, ...(changed.size > 0 || change ? later : [])].map(({ id }) => id) },
      ...others,
    },
    select: { importId: true, questions: true },
  });
  if (
    hasClasses &&
    theirs.some(
      ({ importId, questions }) => importId === own.id || unpack(questions, Int32Array).some(isChanged),
    )
  )
    throw new AccessError(
      'Other classes depend on this import by now, so only an administrator can undo it.',
    );
}

/** Whether anyone has since decided anything about the questions and options that it added or changed. */
async function isBuiltOn(tx: Transaction, own: Import): Promise<boolean> {
  const { firstQuestion, edited, change } = undoOf(own);
  const changed = new Set(edited.map(({ index }) => index));
  const isOwn = ({ sheet, key }: Cell) => {
    const number = parseInt(String(key));
    const question = sheet === 'verdicts' || sheet === 'blind' ? Math.floor(number / MAX_OPTIONS) : number;
    return sheet !== 'entries' && (question >= firstQuestion || changed.has(question));
  };
  const changes = await tx.change.findMany({
    where: { courseId: own.courseId, createdAt: { gte: own.createdAt } },
  });
  return changes.some(({ version, cells }) => version !== change && (cells as unknown as Cell[]).some(isOwn));
}

async function undoDecisions(tx: Transaction, actor: Actor, own: Import): Promise<number | undefined> {
  const { courseId } = own;
  const version = undoOf(own).change;
  const stands =
    version !== undefined && (await tx.change.count({ where: { courseId, version, undoneBy: null } })) > 0;
  return stands ? revertChange(tx, actor, courseId, version) : undefined;
}

/** A student with no other responses goes too, unless other records have been merged into theirs. */
async function removeResponses(tx: Transaction, { id: importId, courseId }: Import) {
  const none = new Uint8Array();
  const onlyHere = { histories: { some: { importId }, every: { importId } } };
  await tx.student.deleteMany({ where: { courseId, keptId: { not: null }, ...onlyHere } });
  await tx.student.deleteMany({ where: { courseId, merged: { none: {} }, ...onlyHere } });
  await tx.history.deleteMany({
    where: { importId, student: { histories: { some: { importId: { not: importId } } } } },
  });
  await tx.history.updateMany({ where: { importId }, data: { questions: none, answers: none, times: null } });

  // Each student is counted by the first import that has them.
  const firsts = await tx.history.groupBy({
    by: ['studentId'],
    where: { import: finishedIn(courseId) },
    _min: { importId: true },
  });
  await tx.import.update({ where: { id: importId }, data: { students: 0 } });
  for (const [id, students] of groupBy(firsts, ({ _min }) => _min.importId ?? importId))
    if (id >= importId) await tx.import.update({ where: { id }, data: { students: students.length } });
}

/** The places that it frees will be other questions', so nothing may remain that points at them. */
async function restoreBank(tx: Transaction, own: Import, undoneBy?: number) {
  const { courseId } = own;
  const { firstQuestion, edited, change } = undoOf(own);
  for (const { index, before } of edited) {
    const now = await tx.question.findUniqueOrThrow({ where: { courseId_index: { courseId, index } } });
    const keyFixed = now.keyFixed && now.key < before.options.length;
    const data = { ...rowOf(before), keyFixed, key: keyFixed ? now.key : before.key };
    await tx.question.updateMany({ where: { courseId, index }, data });
    await tx.keyDoubt.deleteMany({
      where: { class: { courseId }, question: index, position: { gte: before.options.length } },
    });
  }
  // An import that was undone out of turn may have left questions behind this one's.
  await tx.import.updateMany({ where: { courseId, id: { gt: own.id } }, data: { questions: 0 } });
  const { count } = await tx.question.deleteMany({ where: { courseId, index: { gte: firstQuestion } } });
  if (count + edited.length === 0) return;
  await tx.keyDoubt.deleteMany({ where: { class: { courseId }, question: { gte: firstQuestion } } });
  await tx.change.deleteMany({ where: { courseId, version: { in: [change ?? NONE, undoneBy ?? NONE] } } });
  await tx.run.deleteMany({
    where: {
      courseId,
      kind: { not: 'import' },
      OR: [{ dataVersion: { gte: own.version ?? 0 } }, { status: 'running' }],
    },
  });
}

/** Its questions and options stay, as others rely on them; so does a key where there was none. */
async function restoreKeys(tx: Transaction, own: Import) {
  for (const { index, before, key } of undoOf(own).edited) {
    if (before.key === NONE) continue;
    await tx.question.updateMany({
      where: { courseId: own.courseId, index, key, keyFixed: false },
      data: { key: before.key },
    });
  }
}
