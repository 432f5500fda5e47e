import { read } from '@/lib/store/db/connection';
import type { Course, RoleName } from '@/lib/store/db/generated/client';

export type { Course, RoleName };

/** The user on whose behalf a data function acts. */
export interface Actor {
  id: string;
  administrator: boolean;
}

/** Also thrown for what does not exist, so that a stranger cannot tell the two apart. */
export class AccessError extends Error {
  override name = 'AccessError';
}

export const ROLES: readonly RoleName[] = ['teacher', 'expert', 'researcher'];

const ALLOWED = {
  read: ROLES,
  teach: ['teacher'],
  import: ['expert', 'teacher'],
  label: ['expert'],
  run: ['expert', 'researcher'],
  administer: [],
} satisfies Record<string, readonly RoleName[]>;

export type Permission = keyof typeof ALLOWED;

export interface Access {
  course: Course;
  roles: readonly RoleName[];
  may: Record<Permission, boolean>;
}

/** Every data function starts here. Functions that take a `Course` rely on their caller having done so. */
export async function authorize(actor: Actor, courseId: string, permission: Permission): Promise<Access> {
  const found = await read().course.findUnique({
    where: { id: courseId },
    include: { roles: { where: { userId: actor.id } } },
  });
  if (found) {
    const { roles: held, ...course } = found;
    const roles = actor.administrator ? ROLES : held.map((role) => role.name);
    const may = Object.fromEntries(
      Object.entries(ALLOWED).map(([name, allowed]) => [
        name,
        actor.administrator || allowed.some((role) => roles.includes(role)),
      ]),
    ) as Access['may'];
    if (may[permission]) return { course, roles, may };
  }
  throw new AccessError('You do not have the role that this needs.');
}

export function requireAdministrator(actor: Actor): void {
  if (!actor.administrator) throw new AccessError('Only an administrator can do this.');
}
