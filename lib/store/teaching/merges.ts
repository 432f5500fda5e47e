// Two records of one student. Each keeps its own responses, class and notes, so a merge can be undone exactly.
import { InputError } from '@/lib/data/input-error';
import type { Actor } from '@/lib/store/accounts/access';
import { read, type Transaction } from '@/lib/store/db/connection';
import type { Student } from '@/lib/store/db/generated/client';
import { changeData } from './rosters';
import { authorizeTeacher, requireStudents } from './teacher-access';

/** From now on `otherId` is read as part of `keptId`, in later uploads too. */
export async function mergeStudents(actor: Actor, courseId: string, keptId: number, otherId: number) {
  const access = await authorizeTeacher(actor, courseId);
  if (keptId === otherId) throw new InputError('Choose two different records.');
  await changeData(actor, courseId, async (tx) => {
    await requireStudents(tx, access, [keptId, otherId]);
    const kept = await tx.student.findUniqueOrThrow({ where: { id: keptId } });
    const { classId } = await tx.student.update({
      where: { id: otherId },
      data: { keptId, joinedId: keptId },
    });
    await tx.student.updateMany({ where: { keptId: otherId }, data: { keptId } });
    if (kept.classId === null && classId !== null) await lendClass(tx, kept, classId);
  });
}

/** Puts a student in the class of one of their merged records, for as long as that stays merged. */
export async function lendClass(tx: Transaction, kept: Student, classId: number): Promise<void> {
  if (kept.classId === classId) return;
  const ownClassId = kept.borrowsClass ? kept.ownClassId : kept.classId;
  await tx.student.update({ where: { id: kept.id }, data: { classId, borrowsClass: true, ownClassId } });
}

/** Undoes a merge. The record takes along those that had been merged into it before. */
export async function separateStudent(actor: Actor, courseId: string, id: number) {
  const access = await authorizeTeacher(actor, courseId);
  await changeData(actor, courseId, async (tx) => {
    const kept = await tx.student.findFirst({
      where: { courseId, merged: { some: { id } } },
      include: { merged: true },
    });
    await requireStudents(tx, access, [kept?.id ?? -1]);
    if (!kept) return;

    const leaving = withJoined(id, kept.merged);
    await tx.student.updateMany({ where: { id: { in: leaving } }, data: { keptId: id } });
    await tx.student.update({ where: { id }, data: { keptId: null, joinedId: null } });
    const withdrawn = {
      where: { studentId: { in: leaving }, withdrawnFor: { notIn: leaving } },
      data: { withdrawnFor: null },
    };
    await tx.verdict.updateMany(withdrawn);
    await tx.reteaching.updateMany(withdrawn);
    await returnBorrowedClasses(tx, courseId);
  });
}

function withJoined(id: number, records: Student[]): number[] {
  const joined = records.filter(({ joinedId }) => joinedId === id);
  return [id, ...joined.flatMap((record) => withJoined(record.id, records))];
}

/** Puts back in their own class each record that has lost the merged record whose class it was in. */
export async function returnBorrowedClasses(tx: Transaction, courseId: string): Promise<void> {
  const merged = await tx.student.findMany({ where: { courseId, keptId: { not: null } } });
  for (const { id, classId, ownClassId } of await tx.student.findMany({
    where: { courseId, borrowsClass: true },
  })) {
    const joined = withJoined(id, merged);
    const theirs = merged.filter((record) => record.keptId === id || joined.includes(record.id));
    if (theirs.some((record) => record.classId === classId && !record.borrowsClass)) continue;
    const own = ownClassId === null ? null : await tx.class.findUnique({ where: { id: ownClassId } });
    await tx.student.update({
      where: { id },
      data: { classId: own?.id ?? null, borrowsClass: false, ownClassId: null },
    });
  }
}

/** The records that have been merged into a student. */
export async function readMerged(actor: Actor, courseId: string, keptId: number) {
  await requireStudents(read(), await authorizeTeacher(actor, courseId), [keptId]);
  return read().student.findMany({ where: { keptId }, select: { id: true, name: true, pseudonym: true } });
}
