// All that is stored about a student or a course, under real names.
import { authorize, type Actor } from './access';
import { userNames } from './changes/history';
import { read } from './connection';
import { loadDataset, readClasses } from './dataset';
import type { Prisma } from './generated/client';
import { log } from './log';
import { authorizeTeacher, requireStudents } from './teaching';

/** Each record with what teachers have noted on it and the imports that its responses came in. */
async function recordsOf(where: Prisma.StudentWhereInput) {
  const nameOf = await userNames();
  const signed = <Note extends { userId: string; number: number }>({ userId, number, ...note }: Note) => ({
    error: number,
    ...note,
    by: nameOf(userId),
  });
  const rows = await read().student.findMany({
    where,
    omit: { courseId: true, classId: true },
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
  return recordsOf({ OR: [{ id }, { keptId: id }] });
}

export async function exportCourse(actor: Actor, courseId: string) {
  const { course } = await authorize(actor, courseId, 'administer');
  log('course exported', { course: courseId, by: actor.id });
  const [where, nameOf] = [{ courseId }, await userNames()];
  const signed = <Row extends { userId: string }>(rows: Row[]) =>
    rows.map(({ userId, ...row }) => ({ ...row, by: nameOf(userId) }));
  const { data, students } = await loadDataset(course);
  return {
    data: { ...data, ...(await readClasses(courseId, students)) },
    tables: {
      students: await recordsOf(where),
      imports: signed(await read().import.findMany({ where, orderBy: { id: 'asc' } })),
      runs: signed(await read().run.findMany({ where, orderBy: { id: 'asc' } })),
      changes: signed(await read().change.findMany({ where, orderBy: { version: 'asc' } })),
    },
  };
}
