import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { authorize, requireAdministrator, type Actor } from './access';
import { read, write, type Transaction } from './connection';
import type { Prisma } from './generated/client';
import { tidyName } from './names';
import { enqueue } from './runs';
import { authorizeTeacher, requireClass, requireStudents } from './teaching';

/** For a change to what runs read: it puts the last run, and any import under way, out of date, and queues a run. */
export function changeData(
  actor: Actor,
  courseId: string,
  change: (tx: Transaction) => Promise<unknown>,
  versions: Prisma.CourseUpdateInput = { dataVersion: { increment: 1 } },
) {
  return write(async (tx) => {
    await change(tx);
    await tx.course.update({ where: { id: courseId }, data: versions });
    await enqueue(tx, actor, courseId, 'analysis', DEFAULT_SETTINGS);
  });
}

/** For a change to the names that pages show, which no run reads. */
function changeNames<Result>(courseId: string, change: (tx: Transaction) => Promise<Result>) {
  return write(async (tx) => {
    await tx.course.update({ where: { id: courseId }, data: { rosterVersion: { increment: 1 } } });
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

export async function createClass(actor: Actor, courseId: string, typed: string): Promise<number> {
  await authorize(actor, courseId, 'administer');
  return changeNames(courseId, async (tx) => {
    const name = await freeClassName(tx, courseId, typed);
    return (await tx.class.create({ data: { courseId, name } })).id;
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
    await tx.student.updateMany({ where: { id: { in: ids } }, data: { classId } });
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

/** From now on `otherId` is read as part of `keptId`, in later uploads too. */
export async function mergeStudents(actor: Actor, courseId: string, keptId: number, otherId: number) {
  const access = await authorizeTeacher(actor, courseId);
  if (keptId === otherId) throw new InputError('Choose two different records.');
  await changeData(actor, courseId, async (tx) => {
    await requireStudents(tx, access, [keptId, otherId]);
    const { classId } = await tx.student.findUniqueOrThrow({ where: { id: otherId } });
    await tx.student.updateMany({ where: { id: keptId, classId: null }, data: { classId } });
    await tx.student.updateMany({ where: { OR: [{ id: otherId }, { keptId: otherId }] }, data: { keptId } });
  });
}

/** Undoes a merge. The record stays in the student's class, so that whoever separated it still sees it. */
export async function separateStudent(actor: Actor, courseId: string, id: number) {
  const access = await authorizeTeacher(actor, courseId);
  await changeData(actor, courseId, async (tx) => {
    const kept = await tx.student.findFirst({ where: { courseId, merged: { some: { id } } } });
    await requireStudents(tx, access, [kept?.id ?? -1]);
    await tx.student.update({ where: { id }, data: { keptId: null, classId: kept?.classId } });
  });
}

/** The records that have been merged into a student. */
export async function readMerged(actor: Actor, courseId: string, keptId: number) {
  await requireStudents(read(), await authorizeTeacher(actor, courseId), [keptId]);
  return read().student.findMany({ where: { keptId }, select: { id: true, name: true, pseudonym: true } });
}
