import { setTimeout } from 'node:timers/promises';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { withMutex, outsideRequests, perProcess } from '@/lib/runtime/process-state';
import { databaseAddress } from '@/lib/runtime/settings';
import { databaseFile } from './data-folder';
import { prismaAdapter } from './engines/postgresql-client';
import { PrismaClient, type Prisma } from './generated/client';
import { PrismaClient as PostgresClient } from './generated/postgresql/client';
import { explained } from './storage-error';

export type Transaction = Prisma.TransactionClient;

export const PATIENCE_MS = 120_000;
/** SQLite blocks its thread while it waits for a lock, so a writer waits only this long at a time. */
const GLANCE_MS = 5;
/** PostgreSQL's advisory locks are named by number. */
export const LOCKS = { writing: 0x6d69_7301, dashboard: 0x6d69_7302 };

/** Undefined where the data is in SQLite. */
export function postgresUrl(): string | undefined {
  const { DATABASE_URL: url } = process.env;
  return url ? databaseAddress(url) : undefined;
}

function connect(readonly: boolean): PrismaClient {
  const connectionString = postgresUrl();
  if (!connectionString) {
    const timeout = readonly ? PATIENCE_MS : GLANCE_MS;
    const settings = { url: databaseFile(), readonly, fileMustExist: true, timeout };
    return new PrismaClient({ adapter: new PrismaBetterSqlite3(settings) });
  }
  const adapter = prismaAdapter(connectionString, readonly ? 8 : 1, {
    default_transaction_read_only: readonly,
    // A machine that vanishes in the middle of a write must not keep the lock.
    idle_in_transaction_session_timeout: PATIENCE_MS,
  });
  // Both clients are generated from one schema, so they take the same queries.
  return new PostgresClient({ adapter }) as unknown as PrismaClient;
}

/** Sees only what is committed, and cannot write. */
export function read(): Transaction {
  return perProcess('reader', () => {
    // Prisma batches simultaneous queries in a transaction and keeps it, which would keep the request in memory.
    const reader = connect(true).$extends({
      query: {
        $allOperations: ({ query, args }) => outsideRequests(async (): Promise<unknown> => query(args)),
      },
    });
    return reader as unknown as Transaction;
  });
}

/** Reads as of one moment for as long as it takes, on a connection of its own, while others go on writing. */
export async function readAtOneMoment<Result>(work: (db: Transaction) => Promise<Result>): Promise<Result> {
  const client = connect(true);
  const isolation = postgresUrl()
    ? { isolationLevel: 'RepeatableRead' as Prisma.TransactionIsolationLevel }
    : {};
  return client
    .$transaction(work, { timeout: 30 * PATIENCE_MS, ...isolation })
    .finally(() => client.$disconnect());
}

const workingCopies = perProcess('working copies', () => new WeakSet<Transaction>());

/** Whether `db` is a temporary SQLite file, and not the installation's database. */
export const isWorkingCopy = (db: Transaction) => workingCopies.has(db);

/** For a working copy, which nobody else has open and which is thrown away if the work fails. */
export async function withSqliteFile<Result>(
  file: string,
  work: (db: Transaction) => Promise<Result>,
): Promise<Result> {
  const client = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: file, fileMustExist: true }) });
  workingCopies.add(client);
  try {
    await client.$executeRaw`PRAGMA synchronous = OFF`;
    await client.$queryRaw`PRAGMA journal_mode = MEMORY`;
    return await work(client);
  } finally {
    await client.$disconnect();
  }
}

/**
 * The only way to write. SQLite's adapter has one connection, so a write made while another's transaction was open
 * would join it and vanish with its rollback: here each waits for the one before. On either database one write
 * runs at a time across all processes, so what it has read stays true until it commits.
 */
export function write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return asWriter(async (writer) => {
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      const attempt = { locked: false };
      try {
        return await writer.$transaction(
          async (tx) => {
            await takeWriteLock(tx);
            attempt.locked = true;
            return work(tx);
          },
          { maxWait: PATIENCE_MS, timeout: 2 * PATIENCE_MS },
        );
      } catch (error) {
        if (attempt.locked || !isBusy(error) || performance.now() > deadline) throw error;
        await setTimeout(GLANCE_MS);
      }
    }
  });
}

/** The writing client, in turn with every write of this process, for what cannot run in a transaction. */
export function asWriter<Result>(work: (writer: PrismaClient) => Promise<Result>): Promise<Result> {
  return withMutex('writes', async () => {
    const state = perProcess('writer', () => ({ client: connect(false), prepared: Boolean(postgresUrl()) }));
    try {
      // What was acknowledged must outlast a power cut too, as it does in PostgreSQL.
      if (!state.prepared) await state.client.$executeRaw`PRAGMA synchronous = FULL`;
      state.prepared = true;
      return await work(state.client);
    } catch (error) {
      throw explained(error);
    }
  });
}

/** Taken first, because in SQLite a transaction that has already read fails instead of waiting for another writer. */
function takeWriteLock(tx: Transaction): Promise<unknown> {
  return postgresUrl()
    ? tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.writing}::bigint)`
    : tx.$executeRaw`DELETE FROM "User" WHERE false`;
}

function isBusy(error: unknown): boolean {
  return JSON.stringify((error as { meta?: object }).meta ?? {}).includes('SQLITE_BUSY');
}

/** For a Json column. Prisma's own type refuses interfaces. */
export function json(value: object): Prisma.InputJsonValue {
  return value;
}
