import { AccessError, authorize, type Access, type Actor } from './access';
import { read, type Transaction } from './connection';
import type { Prisma } from './generated/client';

/** Whom a user teaches in a course. */
export interface Teaching {
  classes: { id: number; name: string; taught: boolean }[];
  /** Administrators do, and the teachers of a course that has no classes. */
  everyone: boolean;
}

export async function teachingOf(actor: Actor, { course, may }: Access): Promise<Teaching> {
  const classes = await read().class.findMany({
    where: { courseId: course.id },
    include: { teachers: { where: { userId: actor.id } } },
  });
  return {
    classes: classes.map(({ id, name, teachers }) => ({
      id,
      name,
      taught: actor.administrator || (may.teach && teachers.length > 0),
    })),
    everyone: actor.administrator || (may.teach && classes.length === 0),
  };
}

export interface TeacherAccess extends Access, Teaching {
  /** Selects the records of the students that they teach, but not those merged into another. */
  ownStudents: Prisma.StudentWhereInput;
}

export async function authorizeTeacher(actor: Actor, courseId: string): Promise<TeacherAccess> {
  const access = await authorize(actor, courseId, 'teach');
  const teaching = await teachingOf(actor, access);
  const inOwnClass = teaching.everyone ? {} : { class: { teachers: { some: { userId: actor.id } } } };
  return { ...access, ...teaching, ownStudents: { courseId, keptId: null, ...inOwnClass } };
}

export async function requireStudents(db: Transaction, { ownStudents }: TeacherAccess, ids: number[]) {
  const where = ids.length === 1 ? { ...ownStudents, id: ids[0] } : ownStudents;
  const own = new Set((await db.student.findMany({ where, select: { id: true } })).map(({ id }) => id));
  if (!ids.every((id) => own.has(id))) throw new AccessError('That is not one of your students.');
}

export function requireClass({ classes }: Teaching, classId: number): void {
  if (!classes.some(({ id, taught }) => id === classId && taught))
    throw new AccessError('That is not one of your classes.');
}
