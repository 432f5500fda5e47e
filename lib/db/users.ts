import { authorize, requireAdministrator, type Actor, type RoleName } from './access';
import { read, write } from './connection';

const LOCAL = { id: 'local', name: 'Administrator', administrator: true };

/** There is no sign-in: whoever reaches the dashboard on this machine acts as this user. */
export async function localAdministrator(): Promise<Actor> {
  const where = { id: LOCAL.id };
  return (
    (await read().user.findUnique({ where })) ??
    write((tx) => tx.user.upsert({ where, create: LOCAL, update: {} }))
  );
}

export async function createUser(actor: Actor, name: string): Promise<Actor> {
  requireAdministrator(actor);
  return write((tx) => tx.user.create({ data: { name } }));
}

/** Sets all that a user holds in a course: their roles and, by name, the classes that they teach. */
export async function setRoles(
  actor: Actor,
  courseId: string,
  { userId, roles, classes = [] }: { userId: string; roles: RoleName[]; classes?: string[] },
): Promise<void> {
  await authorize(actor, courseId, 'administer');
  await write(async (tx) => {
    const taught = await tx.class.findMany({ where: { courseId, name: { in: classes } } });
    await tx.role.deleteMany({ where: { userId, courseId } });
    await tx.teacher.deleteMany({ where: { userId, class: { courseId } } });
    await tx.role.createMany({ data: roles.map((name) => ({ userId, courseId, name })) });
    await tx.teacher.createMany({ data: taught.map(({ id }) => ({ userId, classId: id })) });
  });
}
