import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { databaseAddress } from '@/lib/runtime/settings';

/** A PostgreSQL server on which tests may create and drop databases. Without one they use SQLite. */
export const TEST_SERVER = process.env.MISSTEP_TEST_POSTGRESQL;

/** `url` is for DATABASE_URL. It is empty for SQLite, so that no test ever opens a database that the shell names. */
export async function scratchDatabase(server = TEST_SERVER) {
  if (!server) return { url: '', drop: () => Promise.resolve() };
  const name = `misstep_test_${randomBytes(6).toString('hex')}`;
  await runSql(server, `CREATE DATABASE ${name}`);
  const url = new URL(server);
  url.pathname = name;
  return {
    url: url.href,
    drop: () => runSql(server, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

export async function runSql(connectionString: string, sql: string) {
  const client = new pg.Client(databaseAddress(connectionString, 'MISSTEP_TEST_POSTGRESQL'));
  await client.connect();
  return client.query(sql).finally(() => client.end());
}
