import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { runSql } from '@/bench/drills/scratch-database';
import { backUp } from '@/lib/db/backups';
import { postgresUrl, read, write } from '@/lib/db/connection';
import { readCourseSummary } from '@/lib/db/courses';
import { databaseFile } from '@/lib/db/data-folder';
import { backupsHolding, eraseCourse, eraseStudent, readErasures } from '@/lib/db/erasure';
import { exportStudent } from '@/lib/db/exports';
import { undoImport } from '@/lib/db/import-undo';
import { listImports } from '@/lib/db/imports';
import { readResponses } from '@/lib/db/responses';
import { mergeStudents, renameStudent } from '@/lib/db/rosters';
import { enqueue, listRuns } from '@/lib/db/runs';
import { scrubErased } from '@/lib/db/scrub';
import { saveVerdict } from '@/lib/db/teacher-notes';
import { addPiece, beginUpload, listUploads, submitUpload } from '@/lib/db/uploads';
import { performImport } from '@/workers/import';
import { admin, claim, courseWith, finishWith, QUESTIONS, upload } from './fixture';

const HEADER = 'student,question,option,class';
const answersOf = (...names) =>
  [HEADER, ...names.flatMap((name) => [`${name},Q1,B,7A`, `${name},Q2,B,7A`])].join('\n');
const crowd = (from, count) => Array.from({ length: count }, (_, i) => `Pupil ${from + i}`);
const idOf = async (courseId, name) => (await read().student.findFirst({ where: { courseId, name } })).id;

async function sendUpload(id, name, text, apply) {
  const bytes = new TextEncoder().encode(text);
  const uploadId = await beginUpload(admin, id, [{ name, size: bytes.length }]);
  await addPiece(admin, id, uploadId, 0, bytes);
  await submitUpload(admin, id, uploadId, {}, apply);
  await performImport(await claim(id, 'import'), () => undefined);
}

/** Whether the text is anywhere in SQLite's files, or in those of PostgreSQL's tables and their indexes. */
async function isOnDisk(text) {
  if (postgresUrl()) {
    await runSql(postgresUrl(), 'CHECKPOINT');
    const { rows } = await runSql(
      postgresUrl(),
      `SELECT FROM pg_class WHERE relnamespace IN ('public'::regnamespace, 'pg_toast'::regnamespace)
       AND position('${text}'::bytea IN pg_read_binary_file(pg_relation_filepath(oid))) > 0`,
    );
    return rows.length > 0;
  }
  // By another process: closing the file in this one would drop its locks.
  const search = `['', '-wal'].some((side) => fs.readFileSync(process.argv[1] + side).includes(process.argv[2]))`;
  return JSON.parse(execFileSync(process.execPath, ['-p', search, databaseFile(), text]));
}

test('an erased student leaves the pages, the counts and the database’s files, under each of their names', async () => {
  const id = await courseWith(QUESTIONS, answersOf(...crowd(0, 300), 'Zenobia Quill', ...crowd(300, 300)));
  await upload(id, [HEADER, 'Wilhelmina Q,Q3,C,7A'].join('\n'));
  await write((tx) =>
    tx.import.updateMany({ data: { files: [{ name: 'Retake of Zenobia.csv' }, { name: 'term.csv' }] } }),
  );
  const student = await idOf(id, 'Zenobia Quill');
  await mergeStudents(admin, id, student, await idOf(id, 'Wilhelmina Q'));
  await renameStudent(admin, id, student, 'Xanthippe');
  await finishWith(id, [['Q1B', 'Q2B']]);
  await saveVerdict(admin, id, { studentId: student, number: 1, holds: true, picked: 2, chances: 2 });
  await write((tx) => enqueue(tx, admin, id, 'comparison', {}));

  expect(await exportStudent(admin, id, student)).toMatchObject([
    {
      name: 'Zenobia Quill',
      shownName: 'Xanthippe',
      class: '7A',
      verdicts: [{ holds: true, by: 'Administrator' }],
    },
    { name: 'Wilhelmina Q', mergedInto: student },
  ]);
  const names = ['Zenobia', 'Wilhelmina', 'Xanthippe'];
  for (const name of names) expect(await isOnDisk(name), name).toBe(true);
  await eraseStudent(admin, id, student);
  for (const name of names) expect(await isOnDisk(name), name).toBe(false);

  expect(await isOnDisk('term.csv')).toBe(true);
  expect(await readCourseSummary(admin, id)).toMatchObject({ students: 600, responses: 1200 });
  expect((await readResponses(admin, id)).data.answer).toHaveLength(1200);
  expect([await read().verdict.count(), await read().run.count({ where: { kind: 'comparison' } })]).toEqual([
    0, 0,
  ]);
  expect((await listRuns(admin, id)).slice(0, 2)).toMatchObject([{ status: 'queued' }, { outOfDate: true }]);
});

test('an erased student leaves uploads, imported or waiting, and what imports noted under their other ids', async () => {
  const id = await courseWith();
  const quiz = (who) =>
    `Name,Email,What is this?,What is that?\nKEY,,A,A\n${who},B,B\nAnn Lee,al@school.test,A,B`;
  const theirs = quiz('Perpetua Vane,pv4471@school.test');
  await sendUpload(id, 'Late work of pv4471.csv', theirs, true);
  await sendUpload(id, 'retake.csv', theirs.replace('this', 'Quincunx'), false);
  expect(JSON.stringify(await listUploads(admin, id))).toContain('Perpetua');

  const backup = fs.readFileSync(await backUp('manual'));
  expect([backup.includes('Perpetua'), backup.includes('Quincunx')]).toEqual([true, false]);

  const traces = ['Perpetua', 'pv4471', 'Quincunx'];
  for (const text of traces) expect(await isOnDisk(text), text).toBe(true);
  await eraseStudent(admin, id, await idOf(id, 'Perpetua Vane'));
  for (const text of traces) expect(await isOnDisk(text), text).toBe(false);
  expect(await isOnDisk('Ann Lee')).toBe(true);
});

test('a backup that holds a student through an import since undone is named', async () => {
  const id = await courseWith(QUESTIONS);
  await upload(id, answersOf('Ann'));
  const during = await backUp('manual');
  await undoImport(admin, id, (await listImports(admin, id))[0].id);
  await upload(id, answersOf('Ann'));
  expect(await backupsHolding(admin, id, await idOf(id, 'Ann'))).toMatchObject([{ file: during }]);
});

test('a student of another course cannot be erased through this one', async () => {
  const [id, other] = [await courseWith(QUESTIONS), await courseWith(QUESTIONS, answersOf('Ann'))];
  await expect(eraseStudent(admin, id, await idOf(other, 'Ann'))).rejects.toThrow('no such student');
});

test('an erased course leaves the files, and only the backups made while it was stored are named', async () => {
  await backUp('manual');
  const id = await courseWith(
    QUESTIONS,
    answersOf('Bartholomew'),
    'question,option,misconception\nQ1,B,Peculiar error',
  );
  const during = await backUp('daily');
  expect((await backupsHolding(admin, id)).map(({ file }) => file)).toEqual([during]);
  await eraseCourse(admin, id);
  await backUp('manual');

  for (const text of ['Bartholomew', 'Peculiar']) expect(await isOnDisk(text), text).toBe(false);
  expect((await readErasures(admin)).erasures[0]).toMatchObject({
    pseudonym: null,
    scrubbed: true,
    backups: [{ file: during, expiresAt: expect.any(Date) }],
  });
});

test('an erasure that was interrupted before the files were rewritten is finished later', async () => {
  const id = await courseWith(QUESTIONS, answersOf('Marmaduke'));
  await write(async (tx) => {
    await tx.course.delete({ where: { id } });
    await tx.erasure.create({ data: { courseId: id, userId: admin.id, heldSince: new Date() } });
  });
  expect(await isOnDisk('Marmaduke')).toBe(true);
  await scrubErased();
  expect(await isOnDisk('Marmaduke')).toBe(false);
});
