// One-time links are the only way to a password: for the first administrator, an invitation and a reset alike.
import { createHash, randomBytes } from 'node:crypto';
import { hashPassword } from 'better-auth/crypto';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { updateLedger } from '@/lib/store/backups/ledger';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import type { Actor } from './access';
import { changeUser, checkedPerson, tidyEmail, type Person } from './users';

export const LINK_DAYS = 7;
export const PASSWORD_LENGTH = { least: 10, most: 128 };

/** Stored as the owner of the first administrator's link, who has no user id yet. */
const FIRST_ADMINISTRATOR = '';

const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

/** Resolves to the link's path. The user's earlier link stops working. */
async function newLink(tx: Transaction, value: string): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const expiresAt = new Date(Date.now() + LINK_DAYS * 86_400_000);
  await tx.verification.deleteMany({ where: { value } });
  await tx.verification.create({ data: { identifier: hashOf(token), value, expiresAt } });
  return `/join/${token}`;
}

export async function hasAccounts(db = read()): Promise<boolean> {
  return (await db.user.count()) > 0;
}

/** The link that the launcher prints for making the first account. Undefined once there is one. */
export async function firstLink(): Promise<string | undefined> {
  return (await hasAccounts()) ? undefined : write((tx) => newLink(tx, FIRST_ADMINISTRATOR));
}

/** Gives a user a link to set a new password. Their present password works until it is used. */
export async function issueLink(actor: Actor, userId: string): Promise<string> {
  let link = '';
  await changeUser(actor, userId, async (tx) => (link = await newLink(tx, userId)));
  log('link issued', { user: userId, by: actor.id });
  return link;
}

/** Like `issueLink`, without a check of access: whoever runs the command line can read the database anyway. */
export async function linkForEmail(typed: string): Promise<string> {
  const user = await read().user.findUnique({ where: { email: tidyEmail(typed) } });
  if (user) return write((tx) => newLink(tx, user.id));
  const administrators = await read().user.findMany({ where: { administrator: true } });
  const hint = administrators.length
    ? `The administrators are ${administrators.map(({ email }) => email).join(', ')}.`
    : 'Start the dashboard, which prints a link that creates the first.';
  throw new InputError(`No account has this address. ${hint}`);
}

/** Whose link this is: null for the first administrator's, and undefined for one that does not work. */
export async function ownerOfLink(token: string, db = read()) {
  const link = await db.verification.findUnique({ where: { identifier: hashOf(token) } });
  if (!link || link.expiresAt < new Date()) return undefined;
  if (link.value === FIRST_ADMINISTRATOR) return (await hasAccounts(db)) ? undefined : null;
  const select = { id: true, name: true, email: true } as const;
  return (await db.user.findUnique({ where: { id: link.value }, select })) ?? undefined;
}

export function checkPassword(password: string): void {
  const { least, most } = PASSWORD_LENGTH;
  if (password.length < least) throw new InputError(`A password needs at least ${least} characters.`);
  if (password.length > most) throw new InputError(`A password can have at most ${most} characters.`);
}

/**
 * Uses the link up, sets the password and signs its owner out everywhere. `person` counts only for the first
 * administrator. Resolves to the account's address.
 */
export async function followLink(token: string, password: string, person: Person): Promise<string> {
  const requireOwner = async (db: Transaction) => {
    const owner = await ownerOfLink(token, db);
    if (owner === undefined)
      throw new InputError('This link has been used, or has expired. Ask for a new one.');
    return owner;
  };
  // Checked here to spare the slow hash, and again in the transaction.
  await requireOwner(read());
  checkPassword(password);
  const hash = await hashPassword(password);
  const { id: userId, email } = await write(async (tx) => {
    const user =
      (await requireOwner(tx)) ??
      (await tx.user.create({ data: { ...(await checkedPerson(tx, person)), administrator: true } }));
    const where = { userId: user.id };
    await tx.verification.deleteMany({ where: { value: { in: [user.id, FIRST_ADMINISTRATOR] } } });
    await tx.session.deleteMany({ where });
    await tx.account.deleteMany({ where });
    await tx.account.create({
      data: { ...where, accountId: user.id, providerId: 'credential', password: hash },
    });
    return user;
  });
  await updateLedger();
  log('password set by link', { user: userId });
  return email;
}
