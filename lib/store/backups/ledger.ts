// What no restore may turn back: who has an account, what they may see, and what has been erased. It is kept in a
// file beside the database, because the usual reason to restore is that the database can no longer be read.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { InputError } from '@/lib/data/input-error';
import { logFault } from '@/lib/runtime/log';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import { dataFolder } from '@/lib/store/db/data-folder';
import type { Account, Backup, Erasure, Role, User } from '@/lib/store/db/generated/client';

export interface Ledger {
  erasures: Erasure[];
  backups: Backup[];
  /** Several where the folder has held unrelated databases, as after a start without the damaged one. */
  accounts: Accounts[];
}

/** One installation's accounts. Two lists are of the same installation if they have known the same user. */
export interface Accounts {
  knownUsers: string[];
  users: (User & { accounts: Account[] })[];
  /** An erased course stays as it last was, in case it is restored. */
  courses: CourseAccess[];
}

export interface CourseAccess {
  id: string;
  hasHadClasses: boolean;
  roles: Role[];
  classes: { id: number; name: string; teachers: { userId: string }[] }[];
}

const LISTS = z.record(z.enum(['erasures', 'backups', 'accounts']), z.array(z.unknown()));

const ledgerFile = () => path.join(dataFolder(), 'ledger.json');

/** The ledger that one database's own tables give. */
export async function ledgerIn(db: Transaction): Promise<Ledger> {
  const orderBy = { id: 'asc' } as const;
  const users = await db.user.findMany({ include: { accounts: true }, orderBy });
  const classes = { select: { id: true, name: true, teachers: { select: { userId: true } } }, orderBy };
  const accounts: Accounts = {
    knownUsers: users.map(({ id }) => id),
    users,
    courses: await db.course.findMany({
      select: { id: true, hasHadClasses: true, roles: true, classes },
      orderBy,
    }),
  };
  return {
    erasures: await db.erasure.findMany({ orderBy }),
    backups: await db.backup.findMany({ orderBy }),
    accounts: users.length > 0 ? [accounts] : [],
  };
}

/** Empty where there is none yet. */
export function storedLedger(): Ledger {
  if (!fs.existsSync(ledgerFile())) return { erasures: [], backups: [], accounts: [] };
  try {
    // Its times are text, which Prisma takes as it does dates.
    return LISTS.parse(JSON.parse(fs.readFileSync(ledgerFile(), 'utf8'))) as Ledger;
  } catch (error) {
    throw new InputError(`${ledgerFile()} cannot be read. Move it away to go on without it.`, {
      cause: error,
    });
  }
}

export const isSameInstallation = (one: Accounts, other: Accounts) =>
  one.knownUsers.some((id) => other.knownUsers.includes(id));

/** Every change of an account or a role raises the `updatedAt` of whoever made it, so the later list shows that. */
export function isOutdated(list: Accounts, other: Accounts): boolean {
  return hasLaterChange(other, list) && !hasLaterChange(list, other);
}

function hasLaterChange(one: Accounts, other: Accounts): boolean {
  const lastChanges = ({ users }: Accounts) =>
    new Map(
      users.map((user) => [
        user.id,
        Math.max(...[user, ...user.accounts].map(({ updatedAt }) => +new Date(updatedAt))),
      ]),
    );
  const theirs = lastChanges(other);
  return [...lastChanges(one)].some(([id, time]) => time > (theirs.get(id) ?? Infinity));
}

/**
 * Joins two ledgers. Where both list one installation's accounts, the more recent list is kept, or `newer`'s in a
 * tie.
 */
export function mergeLedgers(older: Ledger, newer: Ledger): Ledger {
  const restoredAt = new Map(older.erasures.map(({ id, restoredAt }) => [id, restoredAt]));
  const accounts = [...older.accounts];
  for (const list of newer.accounts) {
    const at = accounts.findIndex((other) => isSameInstallation(list, other));
    if (at < 0) accounts.push(list);
    else if (!isOutdated(list, accounts[at])) {
      const knownUsers = [...new Set([...accounts[at].knownUsers, ...list.knownUsers])];
      accounts[at] = {
        ...list,
        knownUsers,
        courses: union(withoutDemoted(accounts[at], list), list.courses),
      };
    }
  }
  return {
    erasures: union(older.erasures, newer.erasures).map((erasure) => ({
      ...erasure,
      restoredAt: erasure.restoredAt ?? restoredAt.get(erasure.id) ?? null,
    })),
    backups: union(older.backups, newer.backups),
    accounts,
  };
}

/** An administrator who stops being one loses every role, in erased courses too. */
function withoutDemoted(before: Accounts, after: Accounts): CourseAccess[] {
  const isAdministrator = ({ users }: Accounts, id: string) =>
    users.some((user) => user.id === id && user.administrator);
  return before.courses.map((course) => ({
    ...course,
    roles: course.roles.filter(
      ({ userId }) => !isAdministrator(before, userId) || isAdministrator(after, userId),
    ),
  }));
}

function union<Row extends { id: string }>(older: Row[], newer: Row[]): Row[] {
  return [...new Map([...older, ...newer].map((row) => [row.id, row])).values()];
}

export async function presentLedger(db = read()): Promise<Ledger> {
  return mergeLedgers(storedLedger(), await ledgerIn(db));
}

/** Follows each change that the ledger records. The change stands even if this fails: the worker tries each minute. */
export async function updateLedger(): Promise<void> {
  try {
    if (JSON.stringify(await presentLedger()) === JSON.stringify(storedLedger())) return;
    // Under the write lock, so that no process writes an older state over a newer.
    await write(async (tx) => saveLedger(await presentLedger(tx)));
  } catch (error) {
    logFault('updating the ledger failed', error);
  }
}

export function saveLedger(ledger: Ledger): void {
  const partial = `${ledgerFile()}.partial`;
  fs.mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  fs.writeFileSync(partial, JSON.stringify(ledger), { mode: 0o600, flush: true });
  fs.renameSync(partial, ledgerFile());
}
