import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { read } from '@/lib/store/db/connection';
import { authorize, ROLES, type Actor, type RoleName } from './access';
import { changeUser } from './users';

/** All that a user holds in a course. */
export interface Membership {
  userId: string;
  roles: RoleName[];
  /** The classes that they teach. */
  classIds: number[];
}

type Held = Omit<Membership, 'userId'>;

/**
 * `shown` is what the form began with. Only what differs from that is saved, so that a form which has been open
 * for a while undoes nobody else's change.
 */
export async function setRoles(
  actor: Actor,
  courseId: string,
  { userId, ...wanted }: Membership,
  shown: Held = { roles: [], classIds: [] },
) {
  await authorize(actor, courseId, 'administer');
  await changeUser(actor, userId, async (tx) => {
    const where = { userId, class: { courseId } };
    const held = (await tx.role.findMany({ where: { userId, courseId } })).map(({ name }) => name);
    const taught = (await tx.teacher.findMany({ where })).map(({ classId }) => classId);
    const roles = ROLES.filter(edited(held, shown.roles, wanted.roles));
    const teaches = roles.includes('teacher');
    if (!teaches && wanted.classIds.some((id) => !shown.classIds.includes(id)))
      throw new InputError('Only a teacher has classes, and they are not one now. Nothing was saved.');
    const classes = teaches ? await tx.class.findMany({ where: { courseId } }) : [];
    const classIds = classes.map(({ id }) => id).filter(edited(taught, shown.classIds, wanted.classIds));

    await tx.role.deleteMany({ where: { userId, courseId } });
    await tx.teacher.deleteMany({ where });
    await tx.role.createMany({ data: roles.map((name) => ({ userId, courseId, name })) });
    await tx.teacher.createMany({ data: classIds.map((classId) => ({ userId, classId })) });
  });
  log('roles set', {
    user: userId,
    course: courseId,
    roles: wanted.roles.join(' '),
    classes: wanted.classIds.length,
    by: actor.id,
  });
}

/** Whether a box is ticked from now on: as the form has it if it was clicked, and else as it is stored. */
function edited<Item>(stored: Item[], shown: Item[], wanted: Item[]): (item: Item) => boolean {
  return (item) => (shown.includes(item) === wanted.includes(item) ? stored : wanted).includes(item);
}

/** The course's classes, and what each of its members holds. */
export async function readMembers(actor: Actor, courseId: string) {
  const { course } = await authorize(actor, courseId, 'administer');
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
  return { classes, members, everyoneTaught: !course.hasHadClasses };
}
