import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { databaseFile } from './data-folder';
import { PrismaClient, type Prisma } from './generated/client';
import { inTurn, perProcess } from './process-state';

export type Transaction = Prisma.TransactionClient;

const PATIENCE_MS = 60_000;

function connect(readonly: boolean): PrismaClient {
  const settings = { url: databaseFile(), readonly, fileMustExist: true, timeout: PATIENCE_MS };
  return new PrismaClient({ adapter: new PrismaBetterSqlite3(settings) });
}

/** Sees only what is committed, and cannot write. */
export function read(): Transaction {
  return perProcess('reader', () => connect(true));
}

/**
 * The only way to write. The adapter has one connection, so a write made while another's transaction was open
 * would join it and vanish with its rollback: here each waits for the one before.
 */
export function write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return inTurn('writes', async () => {
    const writer = await perProcess('writer', async () => {
      const client = connect(false);
      // What was acknowledged must outlast a power cut too.
      await client.$executeRaw`PRAGMA synchronous = FULL`;
      return client;
    });
    return writer.$transaction(
      async (tx) => {
        // Takes the write lock at once. One that read first would fail, not wait, if another process wrote.
        await tx.$executeRaw`DELETE FROM "User" WHERE false`;
        return work(tx);
      },
      { maxWait: PATIENCE_MS, timeout: 2 * PATIENCE_MS },
    );
  });
}

/** For a Json column. Prisma's own type refuses interfaces. */
export function json(value: object): Prisma.InputJsonValue {
  return value;
}
