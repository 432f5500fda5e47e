import { afterEach, describe, expect, test } from 'vitest';
import { postgresql } from '@/lib/store/db/engines/postgresql';
import { prismaAdapter } from '@/lib/store/db/engines/postgresql-client';
import { PrismaClient } from '@/lib/store/db/generated/postgresql/client';
import { readMigrations } from '@/lib/store/db/installation';
import { runSql, scratchDatabase, TEST_SERVER } from '@/tests/harness/scratch-database';

const OWN_SCHEMA = 'CREATE SCHEMA AUTHORIZATION CURRENT_USER';
const migrations = readMigrations();

/** As the first release migrated: into whichever schema came first on the search path. */
const FIRST_RELEASE = `CREATE TABLE _migrations (number integer PRIMARY KEY); INSERT INTO _migrations VALUES (1);
  ${migrations[0].postgresql}`;
const ONE_ACCOUNT = `INSERT INTO "User" (id, name, email, "updatedAt") VALUES ('1', 'Kept', 'kept@school.test', now())`;

describe.runIf(TEST_SERVER)('with a PostgreSQL schema named after the user', () => {
  let database;
  afterEach(() => database.drop());

  test.each([
    ['in a new database', [OWN_SCHEMA], []],
    ['that holds the data', [OWN_SCHEMA, FIRST_RELEASE, ONE_ACCOUNT], ['Kept']],
    ['made after the data', [FIRST_RELEASE, ONE_ACCOUNT, OWN_SCHEMA], ['Kept']],
    ['that got empty tables since', [FIRST_RELEASE, ONE_ACCOUNT, OWN_SCHEMA, FIRST_RELEASE], ['Kept']],
  ])('%s, migrations and queries use the same tables', async (_, statements, names) => {
    database = await scratchDatabase();
    for (const sql of statements) await runSql(database.url, sql);
    const renaming = { postgresql: `UPDATE "User" SET name = name || ' and migrated'` };
    await (await postgresql(database.url)).migrate([...migrations, renaming]);

    const client = new PrismaClient({ adapter: prismaAdapter(database.url, 1, {}) });
    const expected = names.map((name) => ({ name: `${name} and migrated` }));
    expect(await client.user.findMany({ select: { name: true } })).toEqual(expected);
    expect(await client.$queryRaw`SELECT name FROM "User"`).toEqual(expected);
    await client.$disconnect();
  });
});
