import { group } from 'd3-array';
import { InputError } from '@/lib/data/input-error';
import { AccessError, type Actor } from '@/lib/store/accounts/access';
import { changeCourse } from '@/lib/store/course/change-course';
import { write, type Transaction } from '@/lib/store/db/connection';
import type { Import, Prisma } from '@/lib/store/db/generated/client';
import { unpack } from '@/lib/store/db/packing';
import { revertChange } from '@/lib/store/labelling/changes/undo';
import { redactLeavers } from '@/lib/store/privacy/remove-records';
import { dropFromComparisons } from '@/lib/store/runs/comparison-edits';
import { returnBorrowedClasses } from '@/lib/store/teaching/merges';
import { removeNewClasses, undoMoves } from './classes';
import { authorizeUpload, finishedIn } from './scope';
import { restoreBank } from './undo-bank';
import { undoOf } from './undo-record';

/** Takes away all that an import added and puts back what it changed, whole or not at all. */
export async function undoImport(actor: Actor, courseId: string, id: number): Promise<void> {
  const { course, may } = await authorizeUpload(actor, courseId);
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
    if (!may.label && course.hasHadClasses) await requireStillOwn(tx, actor, own, later);

    await undoDecisions(tx, actor, own);
    await tx.import.update({ where: { id }, data: { undoneAt: new Date(), responses: 0, labels: 0 } });
    await removeResponses(tx, own);
    await undoMoves(tx, undo.classes);
    await returnBorrowedClasses(tx, courseId);
    await removeNewClasses(tx, undo.classes, own.userId);
    await restoreBank(tx, own);
    await tx.rememberedReply.deleteMany({
      where: { courseId, userId: own.userId, askId: { in: undo.remembered } },
    });
    await changeCourse(tx, courseId, ['bank', 'students'], actor.id);
  });
}

/**
 * A teacher may not undo an import whose students have gone to another teacher, or whose questions other classes
 * answered.
 */
async function requireStillOwn(tx: Transaction, actor: Actor, own: Import, later: Import[]) {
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
    theirs.some(
      ({ importId, questions }) => importId === own.id || unpack(questions, Int32Array).some(isChanged),
    )
  )
    throw new AccessError(
      'Other classes depend on this import by now, so only an administrator can undo it.',
    );
}

async function undoDecisions(tx: Transaction, actor: Actor, own: Import): Promise<void> {
  const { courseId } = own;
  const version = undoOf(own).change;
  const stands =
    version !== undefined && (await tx.change.count({ where: { courseId, version, undoneBy: null } })) > 0;
  if (stands) await revertChange(tx, actor, courseId, version);
}

/** A student who is left with no responses goes too, unless a teacher has notes on them or on a merged record. */
async function removeResponses(tx: Transaction, own: Import) {
  const { id: importId, courseId, version } = own;
  const unanswered = { courseId, histories: { every: { import: { undoneAt: { not: null } } } } };
  const unnoted = { verdicts: { none: {} }, reteachings: { none: {} } };
  const pseudonyms = [];
  for (const which of [{ keptId: { not: null } }, { merged: { none: {} } }]) {
    const where = { ...unanswered, ...unnoted, ...which } satisfies Prisma.StudentWhereInput;
    const leaving = await tx.student.findMany({ where });
    await redactLeavers(tx, own, leaving);
    for (const { pseudonym } of leaving) pseudonyms.push(pseudonym);
    await tx.student.deleteMany({ where });
  }
  // With no record left, nothing could erase them from there later.
  await dropFromComparisons(tx, courseId, pseudonyms, version ?? 0);

  await tx.history.deleteMany({
    where: { importId, student: { histories: { some: { importId: { not: importId } } } } },
  });
  // The remaining rows are emptied and not deleted, since they hold the names by which a later import finds the
  // student.
  const none = new Uint8Array();
  await tx.history.updateMany({ where: { importId }, data: { questions: none, answers: none, times: null } });

  // Each student is counted by the first import that has them.
  const firsts = await tx.history.groupBy({
    by: ['studentId'],
    where: { import: finishedIn(courseId) },
    _min: { importId: true },
  });
  const counts = group(firsts, ({ _min }) => _min.importId);
  for (const { id, students } of await tx.import.findMany({
    where: finishedIn(courseId),
    select: { id: true, students: true },
  })) {
    const now = counts.get(id)?.length ?? 0;
    if (now !== students) await tx.import.update({ where: { id }, data: { students: now } });
  }
}
