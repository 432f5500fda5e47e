import { group } from 'd3-array';
import { z } from 'zod';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { updateLedger } from '@/lib/store/backups/ledger';
import { tidyName } from '@/lib/store/course/text-limits';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import { AccessError, requireAdministrator, ROLES, type Actor } from './access';

export interface Person {
  name: string;
  email: string;
}

export interface User extends Actor, Person {}

const SHOWN = { id: true, name: true, email: true, administrator: true } as const;

export function tidyEmail(typed: string): string {
  const email = typed.trim().toLowerCase();
  if (z.email().max(254).safeParse(email).success) return email;
  throw new InputError('Type an email address, such as name@school.org.');
}

/** Their name and address as stored, if nobody else has the address. */
export async function checkedPerson(tx: Transaction, typed: Person, ownId?: string): Promise<Person> {
  const [name, email] = [tidyName(typed.name), tidyEmail(typed.email)];
  const holder = await tx.user.findUnique({ where: { email } });
  if (holder && holder.id !== ownId)
    throw new InputError(`${holder.name} already has an account with this address.`);
  return { name, email };
}

/** They can sign in once they have followed a link of `issueLink`. */
export async function createUser(actor: Actor, typed: Person & { administrator?: boolean }): Promise<User> {
  const { administrator = false } = typed;
  const user = await changeAccounts(actor, async (tx) =>
    tx.user.create({ data: { ...(await checkedPerson(tx, typed)), administrator }, select: SHOWN }),
  );
  log('account created', { user: user.id, administrator, by: actor.id });
  return user;
}

type Details = Person & { administrator: boolean };

/** Saves only what is given. An administrator needs no roles, so one who stops being one is left with none. */
export async function updateUser(actor: Actor, id: string, edits: Partial<Details>) {
  if (id === actor.id && edits.administrator === false)
    throw new InputError('Only another administrator can take this role from you.');
  await changeUser(actor, id, async (tx, stored) => {
    const { administrator, ...person } = { ...stored, ...edits };
    await tx.user.update({
      where: { id },
      data: { ...(await checkedPerson(tx, person, id)), administrator },
    });
    if (administrator || !stored.administrator) return;
    await tx.role.deleteMany({ where: { userId: id } });
    await tx.teacher.deleteMany({ where: { userId: id } });
  });
  log('account changed', { user: id, administrator: edits.administrator ?? 'as before', by: actor.id });
}

/** Signs them out everywhere. Their labels and notes stay, as those of a former user. */
export async function removeUser(actor: Actor, id: string): Promise<void> {
  if (id === actor.id) throw new InputError('Only another administrator can remove your account.');
  await changeUser(actor, id, async (tx) => {
    await tx.verification.deleteMany({ where: { value: id } });
    await tx.user.delete({ where: { id } });
  });
  log('account removed', { user: id, by: actor.id });
}

export async function changeUser(
  actor: Actor,
  id: string,
  change: (tx: Transaction, user: User) => Promise<unknown>,
) {
  await changeAccounts(actor, async (tx) => {
    const user = await tx.user.findUnique({ where: { id }, select: SHOWN });
    if (!user) throw new AccessError('There is no such account.');
    await change(tx, user);
  });
}

/** The actor is checked again in the transaction, so that two administrators cannot remove each other at once. */
async function changeAccounts<Result>(
  actor: Actor,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  requireAdministrator(actor);
  const result = await write(async (tx) => {
    // This also dates the change for the ledger.
    const { count } = await tx.user.updateMany({
      where: { id: actor.id, administrator: true },
      data: { updatedAt: new Date() },
    });
    requireAdministrator({ ...actor, administrator: count > 0 });
    return change(tx);
  });
  await updateLedger();
  return result;
}

export interface ListedUser extends User {
  hasPassword: boolean;
  /** When the link that they have not yet followed expires. */
  linkExpiresAt?: Date;
  courses: { id: string; name: string; roles: string[] }[];
}

/** All accounts, sorted by name. */
export async function listUsers(actor: Actor): Promise<ListedUser[]> {
  requireAdministrator(actor);
  const users = await read().user.findMany({
    select: { ...SHOWN, accounts: { select: { id: true } }, roles: { include: { course: true } } },
  });
  const links = await read().verification.findMany({ where: { expiresAt: { gt: new Date() } } });
  return users
    .map(({ accounts, roles, ...user }) => ({
      ...user,
      hasPassword: accounts.length > 0,
      linkExpiresAt: links.find(({ value }) => value === user.id)?.expiresAt,
      courses: [...group(roles, ({ courseId }) => courseId)].map(([id, held]) => ({
        id,
        name: held[0].course.name,
        roles: ROLES.filter((role) => held.some(({ name }) => name === role)),
      })),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
