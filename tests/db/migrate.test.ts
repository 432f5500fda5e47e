import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listCourses } from '@/lib/db/courses';
import { dataFolder } from '@/lib/db/data-folder';
import { migrate } from '@/lib/db/migrate';
import { admin, courseWith } from './fixture';

const missingSql = (...schema) =>
  execFileSync(process.execPath, ['prisma/diff.js', ...schema], { encoding: 'utf8' });

test('the migrations make exactly the schema', () => {
  expect(missingSql()).toBe('');
});

test('that check sees a change of the schema', () => {
  const changed = path.join(dataFolder(), '..', 'changed.prisma');
  fs.writeFileSync(changed, 'model Extra {\n  id Int @id\n}\n');
  expect(missingSql(changed)).toContain('CREATE TABLE "Extra"');
});

test('starting again keeps the data', async () => {
  const id = await courseWith();
  migrate('prisma/migrations');
  expect((await listCourses(admin)).map((course) => course.id)).toContain(id);
});

test('a database from a newer version is refused', () => {
  const noMigrations = fs.mkdtempSync(path.join(dataFolder(), '..', 'older-'));
  expect(() => migrate(noMigrations)).toThrow('newer Misstep');
});

test.skipIf(process.platform === 'win32')('only its owner can read the data', () => {
  const files = fs.readdirSync(dataFolder());
  expect(files).toContain('misstep.db-wal');
  for (const file of ['.', ...files]) expect(fs.statSync(path.join(dataFolder(), file)).mode & 0o077).toBe(0);
});
