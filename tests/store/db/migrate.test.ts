import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { backupsInFolder } from '@/lib/store/backups/files';
import { backUp } from '@/lib/store/backups/make';
import { listCourses } from '@/lib/store/course/courses';
import { postgresUrl } from '@/lib/store/db/connection';
import { databaseFile, dataFolder, signingSecret } from '@/lib/store/db/data-folder';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { readMigrations } from '@/lib/store/db/installation';
import { migrate } from '@/lib/store/db/migrate';
import { admin, courseWith } from '@/tests/store/fixture';

const onThisDatabase = postgresUrl() ? ['--postgresql', postgresUrl()] : [];
const missingSql = (...schema) =>
  execFileSync(process.execPath, ['prisma/diff.js', ...onThisDatabase, ...schema], { encoding: 'utf8' });

const withNext = (sql) => [...readMigrations(), { sqlite: sql, postgresql: sql }];
const version = async () => (await openEngine()).version();

test('the migrations make exactly the schema', () => {
  expect(missingSql()).toBe('');
});

test('that check sees a change of the schema', () => {
  const changed = path.join(dataFolder(), '..', 'changed.prisma');
  fs.writeFileSync(changed, 'model Extra {\n  id Int @id\n}\n');
  expect(missingSql(changed)).toContain('CREATE TABLE "Extra"');
});

test('starting again keeps the data, and needs no backup', async () => {
  const id = await courseWith();
  await migrate();
  expect((await listCourses(admin)).map((course) => course.id)).toContain(id);
  expect(backupsInFolder()).toEqual([]);
});

test.skipIf(process.platform === 'win32')('only its owner can read the data', async () => {
  await backUp('manual');
  signingSecret();
  const files = fs.readdirSync(dataFolder(), { recursive: true });
  expect(files).toEqual(
    expect.arrayContaining(['secret', 'backups', ...(postgresUrl() ? [] : ['misstep.db-wal'])]),
  );
  for (const file of ['.', ...files])
    expect(fs.statSync(path.join(dataFolder(), file)).mode & 0o077, file).toBe(0);
});

test('a migration that fails half-way changes nothing', async () => {
  await expect(migrate(withNext('DELETE FROM "Course"; SELECT * FROM "Missing";'))).rejects.toThrow(
    'Missing',
  );
  expect(await version()).toBe(readMigrations().length);
  expect(await listCourses(admin)).toHaveLength(1);
});

test('a backup is made before a migration', async () => {
  await migrate(withNext('DELETE FROM "Course";'));
  expect(await listCourses(admin)).toEqual([]);
  const { file } = backupsInFolder().findLast(({ occasion }) => occasion === 'before-upgrade');
  const backup = new Database(file, { readonly: true });
  expect(backup.prepare('SELECT name FROM Course').all()).toEqual([{ name: 'Test' }]);
  expect(backup.pragma('user_version', { simple: true })).toBe(readMigrations().length);
  backup.close();
});

test('a database from a newer version is refused untouched', async () => {
  // Read by another process: closing the file in this one would drop its locks.
  const hash = `const { readFileSync } = require('fs');
    console.log(['', '-wal'].map((side) => crypto.hash('sha256', readFileSync(process.argv[1] + side))))`;
  const state = () =>
    postgresUrl() ??
    String(
      execFileSync(process.execPath, ['-e', `{ const crypto = require('crypto'); ${hash} }`, databaseFile()]),
    );
  const before = state();
  await expect(migrate()).rejects.toThrow('newer Misstep');
  expect([state(), await version()]).toEqual([before, readMigrations().length + 1]);
});
