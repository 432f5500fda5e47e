import { InputError } from '@/lib/data/input-error';
import { authorize, ROLES, type Actor, type RoleName } from './access';
import { read } from './connection';
import { log } from './log';
import { changeUser } from './users';

/** All that a user holds in a course. */
export interface Membership {
  userId: string;
  roles: RoleName[];
  /** Those that they teach. */
  classIds: number[];
}

export async function setRoles(actor: Actor, courseId: string, { userId, roles, classIds }: Membership) {
  await authorize(actor, courseId, 'administer');
  if (classIds.length > 0 && !roles.includes('teacher')) {
    throw new InputError('Only a teacher has classes. Tick “Teacher”, or untick the classes.');
  }
  await changeUser(actor, userId, async (tx) => {
    const classes = await tx.class.findMany({ where: { courseId } });
    const taught = classes.filter(({ id }) => classIds.includes(id));
    await tx.role.deleteMany({ where: { userId, courseId } });
    await tx.teacher.deleteMany({ where: { userId, class: { courseId } } });
    await tx.role.createMany({ data: [...new Set(roles)].map((name) => ({ userId, courseId, name })) });
    await tx.teacher.createMany({ data: taught.map(({ id }) => ({ userId, classId: id })) });
  });
  log('roles set', {
    user: userId,
    course: courseId,
    roles: roles.join(' '),
    classes: classIds.length,
    by: actor.id,
  });
}

/** The course's classes, and what each of its members holds. */
export async function readMembers(actor: Actor, courseId: string) {
  await authorize(actor, courseId, 'administer');
  const classes = await read().class.findMany({ where: { courseId }, select: { id: true, name: true } });
  const users = await read().user.findMany({
    where: { roles: { some: { courseId } } },
    select: { id: true, roles: { where: { courseId } }, teaches: { where: { class: { courseId } } } },
  });
  const members = users.map(({ id, roles, teaches }): Membership => ({
    userId: id,
    roles: ROLES.filter((role) => roles.some(({ name }) => name === role)),
    classIds: teaches.map(({ classId }) => classId),
  }));
  return { classes, members };
}
