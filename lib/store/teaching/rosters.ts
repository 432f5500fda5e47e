import { InputError } from '@/lib/data/input-error';
import { authorize, requireAdministrator, type Actor } from '@/lib/store/accounts/access';
import { changeCourse } from '@/lib/store/course/change-course';
import { tidyName } from '@/lib/store/course/text-limits';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import type { Prisma } from '@/lib/store/db/generated/client';
import { authorizeTeacher, requireClass, requireStudents } from './teacher-access';

/** For a change to what runs read: it puts the last run, and any import under way, out of date, and queues a run. */
export function changeData(actor: Actor, courseId: string, change: (tx: Transaction) => Promise<unknown>) {
  return write(async (tx) => {
    await change(tx);
    await changeCourse(tx, courseId, ['students'], actor.id);
  });
}

/** For a change to the names that pages show, which no run reads. */
function changeNames<Result>(courseId: string, change: (tx: Transaction) => Promise<Result>) {
  return write(async (tx) => {
    await changeCourse(tx, courseId, ['names']);
    return change(tx);
  });
}

async function freeClassName(tx: Transaction, courseId: string, typed: string, own?: number) {
  const name = tidyName(typed);
  const classes = await tx.class.findMany({ where: { courseId } });
  if (classes.some((other) => other.id !== own && other.name.toLowerCase() === name.toLowerCase()))
    throw new InputError('Another class has this name.');
  return name;
}

/** Every class is made here, because once a course has had a class, its teachers see only their own. */
export async function addClassTo(tx: Transaction, data: Prisma.ClassUncheckedCreateInput) {
  await tx.course.update({ where: { id: data.courseId }, data: { hasHadClasses: true } });
  return tx.class.create({ data });
}

export async function createClass(actor: Actor, courseId: string, typed: string): Promise<number> {
  await authorize(actor, courseId, 'administer');
  return changeNames(courseId, async (tx) => {
    const name = await freeClassName(tx, courseId, typed);
    return (await addClassTo(tx, { courseId, name })).id;
  });
}

export async function renameClass(actor: Actor, courseId: string, id: number, typed: string): Promise<void> {
  await requireClass(await authorizeTeacher(actor, courseId), id);
  await changeNames(courseId, async (tx) =>
    tx.class.update({ where: { id }, data: { name: await freeClassName(tx, courseId, typed, id) } }),
  );
}

/** Its students stay, in no class. */
export async function deleteClass(actor: Actor, courseId: string, id: number): Promise<void> {
  requireAdministrator(actor);
  await requireClass(await authorizeTeacher(actor, courseId), id);
  const remove = (tx: Transaction) => tx.class.delete({ where: { id } });
  const empty = (await read().student.count({ where: { classId: id } })) === 0;
  await (empty ? changeNames(courseId, remove) : changeData(actor, courseId, remove));
}

/** Only an administrator can leave students in no class, where no teacher would see them. */
export async function moveStudents(actor: Actor, courseId: string, ids: number[], classId: number | null) {
  const access = await authorizeTeacher(actor, courseId);
  if (classId === null) requireAdministrator(actor);
  else await requireClass(access, classId);
  if (ids.length === 0) throw new InputError('Tick the students to move first.');
  await changeData(actor, courseId, async (tx) => {
    await requireStudents(tx, access, ids);
    await tx.student.updateMany({ where: { id: { in: ids } }, data: { classId, borrowsClass: false } });
  });
}

/** Files go on finding them by the name that they used before. */
export async function renameStudent(actor: Actor, courseId: string, id: number, typed: string) {
  const access = await authorizeTeacher(actor, courseId);
  await changeNames(courseId, async (tx) => {
    await requireStudents(tx, access, [id]);
    await tx.student.update({ where: { id }, data: { shownName: tidyName(typed) } });
  });
}
