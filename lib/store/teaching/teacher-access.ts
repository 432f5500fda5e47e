import { AccessError, authorize, type Access, type Actor } from '@/lib/store/accounts/access';
import { read, type Transaction } from '@/lib/store/db/connection';
import type { Prisma } from '@/lib/store/db/generated/client';

/** Whom a user teaches in a course. */
export interface Teaching {
  /** True for administrators, and for the teachers of a course that has never had a class. */
  everyone: boolean;
  /** The classes that they have been given. */
  classIds: Set<number | null>;
}

export async function teachingOf(actor: Actor, { course, may }: Access): Promise<Teaching> {
  if (actor.administrator || !may.teach) return { everyone: actor.administrator, classIds: new Set() };
  const own = await read().teacher.findMany({
    where: { userId: actor.id, class: { courseId: course.id } },
    orderBy: { classId: 'asc' },
  });
  return { everyone: !course.hasHadClasses, classIds: new Set(own.map(({ classId }) => classId)) };
}

export interface TeacherAccess extends Access, Teaching {
  /** Selects the records of the students that they teach, but not those merged into another. */
  ownStudents: Prisma.StudentWhereInput;
}

export async function authorizeTeacher(actor: Actor, courseId: string): Promise<TeacherAccess> {
  const access = await authorize(actor, courseId, 'teach');
  const teaching = await teachingOf(actor, access);
  return { ...access, ...teaching, ownStudents: studentsTaught(actor, courseId, teaching) };
}

export function studentsTaught(
  actor: Actor,
  courseId: string,
  { everyone }: Teaching,
): TeacherAccess['ownStudents'] {
  const inOwnClass = everyone ? {} : { class: { teachers: { some: { userId: actor.id } } } };
  return { courseId, keptId: null, ...inOwnClass };
}

export async function requireStudents(db: Transaction, { ownStudents }: TeacherAccess, ids: number[]) {
  const where = ids.length === 1 ? { ...ownStudents, id: ids[0] } : ownStudents;
  const own = new Set((await db.student.findMany({ where, select: { id: true } })).map(({ id }) => id));
  if (!ids.every((id) => own.has(id))) throw new AccessError('That is not one of your students.');
}

export async function requireClass({ course, everyone, classIds }: TeacherAccess, id: number): Promise<void> {
  if (!(everyone ? await read().class.findFirst({ where: { id, courseId: course.id } }) : classIds.has(id)))
    throw new AccessError('That is not one of your classes.');
}
