// All that is stored about a student, under their real name.
import { log } from '@/lib/runtime/log';
import type { Actor } from '@/lib/store/accounts/access';
import { read, type Transaction } from '@/lib/store/db/connection';
import type { Prisma } from '@/lib/store/db/generated/client';
import { userNames } from '@/lib/store/labelling/changes/history';
import { authorizeTeacher, requireStudents } from '@/lib/store/teaching/teacher-access';

/** Each record with what teachers have noted on it and the imports that its responses came in. */
export async function recordsOf(db: Transaction, where: Prisma.StudentWhereInput) {
  const nameOf = await userNames();
  const signed = <Note extends { userId: string; number: number }>({ userId, number, ...note }: Note) => ({
    error: number,
    ...note,
    by: nameOf(userId),
  });
  const rows = await db.student.findMany({
    where,
    omit: { courseId: true, classId: true, joinedId: true, borrowsClass: true, ownClassId: true },
    include: {
      class: { select: { name: true } },
      verdicts: { omit: { studentId: true } },
      reteachings: { omit: { studentId: true } },
      histories: { omit: { studentId: true, questions: true, answers: true, times: true } },
    },
    orderBy: { id: 'asc' },
  });
  return rows.map(({ keptId, histories, verdicts, reteachings, ...row }) => ({
    ...row,
    class: row.class?.name ?? null,
    mergedInto: keptId,
    imports: histories,
    verdicts: verdicts.map(signed),
    reteachings: reteachings.map(signed),
  }));
}

export async function exportStudent(actor: Actor, courseId: string, id: number) {
  await requireStudents(read(), await authorizeTeacher(actor, courseId), [id]);
  log('student exported', { course: courseId, student: id, by: actor.id });
  return recordsOf(read(), { OR: [{ id }, { keptId: id }] });
}
