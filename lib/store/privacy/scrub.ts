import { asWriter, PATIENCE_MS, postgresUrl, read, write } from '@/lib/store/db/connection';
import { Prisma, type PrismaClient } from '@/lib/store/db/generated/client';

/**
 * Deleting a row leaves its bytes in the database's files. If anything has been erased, this rewrites them without
 * it. It is safe to interrupt, and to call again.
 */
export async function scrubErased(): Promise<void> {
  const pending = await read().erasure.findMany({ where: { scrubbed: false }, select: { id: true } });
  if (pending.length === 0) return;
  if (await asWriter(postgresUrl() ? rewriteTables : rewriteFile)) {
    await write((tx) => tx.erasure.updateMany({ where: { OR: pending }, data: { scrubbed: true } }));
  }
}

/** False if another process was still reading the old pages. */
async function rewriteFile(writer: PrismaClient): Promise<boolean> {
  const pragma = (text: string) => writer.$queryRawUnsafe<Record<string, bigint>[]>(`PRAGMA ${text}`);
  const [{ timeout }] = await pragma('busy_timeout');
  await pragma(`busy_timeout = ${PATIENCE_MS / 10}`);
  try {
    await writer.$executeRaw`VACUUM`;
    const [{ busy }] = await pragma('wal_checkpoint(TRUNCATE)');
    return !Number(busy);
  } finally {
    await pragma(`busy_timeout = ${String(timeout)}`);
  }
}

/** False if a transaction that began before the erasure, such as a backup's, can still see the rows. */
async function rewriteTables(writer: PrismaClient): Promise<boolean> {
  const older = await writer.$queryRaw<unknown[]>`SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
      AND age(backend_xmin) >= (SELECT min(age(xmin)) FROM "Erasure" WHERE NOT scrubbed)`;
  if (older.length > 0) return false;
  const tables = Object.values(Prisma.ModelName).map((name) => `"${name}"`);
  // The planner's statistics hold samples of each column too.
  await writer.$executeRawUnsafe(`VACUUM (FULL, ANALYZE) ${tables.join(', ')}`);
  return true;
}
