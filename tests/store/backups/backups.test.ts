import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { issueLink } from '@/lib/store/accounts/password-links';
import { allBackups, backupsInFolder, DAY_MS, newBackupFile } from '@/lib/store/backups/files';
import { backUp, backUpDaily } from '@/lib/store/backups/make';
import { savePictures } from '@/lib/store/course/pictures';
import { write } from '@/lib/store/db/connection';
import { decide } from '@/lib/store/labelling/decide';
import { scratchDatabase } from '@/tests/harness/scratch-database';
import {
  admin,
  courseWith,
  everythingStored,
  finishWith,
  place,
  QUESTIONS,
  userWith,
} from '@/tests/store/fixture';
import { misstep, rowsIn, scratch } from '@/tests/store/scratch';

function tablesIn(file) {
  const lasting = Object.entries(rowsIn(file)).filter(
    ([name]) => !/^(Backup|Session|Verification)$/.test(name),
  );
  return Object.fromEntries(
    lasting.map(([name, rows]) => [name, rows.map((row) => JSON.stringify(row)).sort()]),
  );
}

const id = await courseWith(
  QUESTIONS,
  'student,question,option,class,timestamp\n"Åsa, ""O\'Neil""",Q1,B,7A,2026-03-02\n李,Q2,C,7B,2026-03-09',
);
await finishWith(id, [['Q1B', 'Q2B']]);
await decide(admin, id, { kind: 'name', cluster: 1, name: 'Adds \\(x\\) 🙂', options: [place('Q1B')] });
await savePictures(admin, id, [{ name: 'Q1.png', bytes: fs.readFileSync('docs/images/review.png') }]);
await issueLink(admin, (await userWith(id, ['teacher'], ['7A'])).id);

test('a backup restores whole into a new SQLite installation and, where there is a server, from there into PostgreSQL', async () => {
  const { out: original } = await misstep(['backup', scratch('original.db')]);
  expect(tablesIn(original)).toMatchObject({ Image: [expect.any(String)], Result: [expect.any(String)] });
  let file = original;
  const server = await scratchDatabase();
  onTestFinished(server.drop);
  for (const url of new Set(['', server.url])) {
    const there = { MISSTEP_DATA_DIR: scratch(url ? 'postgresql' : 'sqlite'), DATABASE_URL: url };
    expect(await misstep(['restore', file], there)).toMatchObject({ code: 0 });
    file = (await misstep(['backup'], there)).out;
    expect(tablesIn(file)).toEqual(tablesIn(original));
  }
});

test('a backup made during writes holds one moment', async () => {
  const made = { done: false };
  const backingUp = misstep(['backup', scratch('busy.db')]).finally(() => (made.done = true));
  for (let count = 1; !made.done; count++) {
    await write(async (tx) => {
      await tx.course.update({ where: { id }, data: { name: String(count) } });
      await tx.user.update({ where: { id: admin.id }, data: { name: String(count) } });
    });
    await new Promise(setImmediate);
  }
  const { Course, User } = tablesIn((await backingUp).out);
  const { name } = JSON.parse(Course[0]);
  expect(User.map((row) => JSON.parse(row).name)).toContain(name);
  expect((await allBackups()).map(({ file }) => file)).toContain(scratch('busy.db'));
});

test('what is not a whole backup of this version is refused, and nothing changes', async () => {
  const good = fs.readFileSync(scratch('original.db'));
  const newer = Buffer.from(good);
  newer.writeUInt32BE(999, 60);
  const before = await everythingStored();
  for (const [bytes, words] of [
    [QUESTIONS, 'not a Misstep backup'],
    [good.subarray(0, good.length / 2), 'damaged'],
    [newer, 'newer Misstep'],
  ]) {
    fs.writeFileSync(scratch('bad.db'), bytes);
    expect(await misstep(['restore', scratch('bad.db')])).toMatchObject({
      code: 1,
      notes: expect.stringContaining(words),
    });
  }
  await expect(backUp('manual', { to: scratch('original.db') })).rejects.toThrow('exists already');
  expect(await everythingStored()).toEqual(before);
});

test('a damaged database is replaced, and kept as it was', async () => {
  const there = { MISSTEP_DATA_DIR: scratch('damaged'), DATABASE_URL: '' };
  fs.mkdirSync(there.MISSTEP_DATA_DIR);
  fs.writeFileSync(path.join(there.MISSTEP_DATA_DIR, 'misstep.db'), QUESTIONS);
  expect((await misstep(['--port', '0'], there)).notes).toContain('is damaged. "misstep restore"');
  const { notes } = await misstep(['restore', scratch('original.db')], there);
  expect(fs.readFileSync(/is kept in (.*)/.exec(notes)[1], 'utf8')).toBe(QUESTIONS);
});

test('one daily backup is made, and only automatic ones expire', async () => {
  const daysAgo = (days, occasion) => newBackupFile(occasion, new Date(Date.now() - days * DAY_MS));
  await backUpDaily();
  const old = [
    daysAgo(15, 'daily'),
    daysAgo(15, 'before-upgrade'),
    daysAgo(13, 'daily'),
    daysAgo(400, 'manual'),
  ];
  for (const file of old) fs.writeFileSync(file, '');
  await backUpDaily();
  expect(old.map((file) => fs.existsSync(file))).toEqual([false, false, true, true]);
  expect(backupsInFolder().filter(({ bytes }) => bytes > 0)).toMatchObject([{ occasion: 'daily' }]);
});

test('a place that cannot be written to is refused with the cause', async () => {
  fs.writeFileSync(scratch('a file'), '');
  expect(await misstep(['backup', scratch('a file/backups/')])).toMatchObject({
    code: 1,
    notes: expect.stringMatching(/^error: The backup could not be written to .*ENOTDIR.*\n$/),
  });
});
