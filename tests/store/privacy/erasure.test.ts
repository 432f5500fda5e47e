import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { backUp } from '@/lib/store/backups/make';
import { readResponses } from '@/lib/store/course/course-state';
import { readCourseSummary } from '@/lib/store/course/courses';
import { postgresUrl, read, write } from '@/lib/store/db/connection';
import { databaseFile } from '@/lib/store/db/data-folder';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { listUploads } from '@/lib/store/imports/uploads';
import { backupsHolding, eraseCourse, eraseStudent, previewErasure } from '@/lib/store/privacy/erasure';
import { readErasures } from '@/lib/store/privacy/erasure-list';
import { exportStudent } from '@/lib/store/privacy/exports';
import { scrubErased } from '@/lib/store/privacy/scrub';
import { markFinished } from '@/lib/store/runs/queue';
import { listRuns } from '@/lib/store/runs/runs';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { renameStudent } from '@/lib/store/teaching/rosters';
import { saveVerdict } from '@/lib/store/teaching/teacher-notes';
import { runSql } from '@/tests/harness/scratch-database';
import { beginComparison } from '@/tests/store/comparing';
import { admin, courseWith, finishWith, QUESTIONS, upload } from '@/tests/store/fixture';
import { importAs } from '@/tests/store/importing';
import { sendUpload } from '@/tests/store/uploading';

const HEADER = 'student,question,option,class';
const answersOf = (...names) =>
  [HEADER, ...names.flatMap((name) => [`${name},Q1,B,7A`, `${name},Q2,B,7A`])].join('\n');
const crowd = (from, count) => Array.from({ length: count }, (_, i) => `Pupil ${from + i}`);
const idOf = async (courseId, name) => (await read().student.findFirst({ where: { courseId, name } })).id;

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
  const comparison = await beginComparison(id);
  await write((tx) => markFinished(tx, comparison.job, {}));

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
  expect([await read().verdict.count(), await comparison.students()]).toEqual([0, 600]);
  expect((await listRuns(admin, id)).slice(0, 2)).toMatchObject([{ status: 'queued' }, { outOfDate: true }]);
});

test('an erased student leaves uploads, imported or waiting, and what imports noted under their other ids', async () => {
  const id = await courseWith();
  const quiz = (who) =>
    `Name,Email,What is this?,What is that?\nKEY,,A,A\n${who},B,B\nAnn Lee,al@school.test,A,B`;
  const theirs = quiz('Perpetua Vane,pv4471@school.test');
  await sendUpload(admin, id, 'Late work of pv4471.csv', theirs, true);
  await sendUpload(admin, id, 'retake.csv', theirs.replace('this', 'Quincunx'), false);
  expect(JSON.stringify(await listUploads(admin, id))).toContain('Perpetua');

  const backup = fs.readFileSync(await backUp('manual'));
  expect([backup.includes('Perpetua'), backup.includes('Quincunx')]).toEqual([true, false]);

  const traces = ['Perpetua', 'pv4471', 'Quincunx'];
  for (const text of traces) expect(await isOnDisk(text), text).toBe(true);
  await eraseStudent(admin, id, await idOf(id, 'Perpetua Vane'));
  for (const text of traces) expect(await isOnDisk(text), text).toBe(false);
  expect(await isOnDisk('Ann Lee')).toBe(true);
});

test('an erasure takes the student’s name out of other text, and leaves all that is not theirs', async () => {
  const id = await courseWith();
  const grid = (key, ...rows) =>
    ['Name,ID,Class,Q1,Q2', `KEY,,,${key}`, ...rows.map((row) => `${row},9A,A,B`)].join('\n');
  const everyone = ['Zephyrine May,1', 'Tom Reed,2'];
  await sendUpload(admin, id, 'Week 1.csv', grid('A,A', ...everyone));
  await sendUpload(admin, id, 'May quiz.csv', grid('B,B', ...everyone));
  await sendUpload(admin, id, 'may_zephyrine catch-up.csv', grid('C,C', everyone[0]));
  await importAs(admin, id, [grid('D,D', ...everyone)], { quiz: 'Resit for Zephyrine' });
  await write((tx) =>
    tx.import.updateMany({ where: { courseId: id }, data: { notices: ['Row 1 is Tom Reed, away in May.'] } }),
  );
  await sendUpload(admin, id, 'others.csv', grid('A,B', 'Una Page,1'), false);
  await sendUpload(admin, id, 'zipped.gz', gzipSync(grid('A,B', '"MAY, Zephyrine",1')), false);

  await eraseStudent(admin, id, await idOf(id, 'Zephyrine May'));
  const imports = (await listImports(admin, id)).reverse();
  expect(imports.map(({ files }) => files[0].name)).toEqual([
    'Week 1.csv',
    'May quiz.csv',
    '[erased]',
    'file-0.csv',
  ]);
  expect(imports[0].notices).toEqual(['Row 1 is Tom Reed, away in May.']);
  expect((await listUploads(admin, id)).map(({ files }) => files[0].name)).toEqual(['others.csv']);
  for (const text of ['Zephyrine', 'zephyrine']) expect(await isOnDisk(text), text).toBe(false);
});

test('an erasure names the other courses that may have the same child', async () => {
  const grid = (who) => `Name,Email,ID,Q1,Q2\nKEY,,,A,A\n${who},B,B`;
  const [id, ...others] = await Promise.all(
    [
      'Ottoline Fairfax,of@school.test,1',
      '"FAIRFAX, Ottoline",,7',
      'Otti F,OF@school.test,8',
      'Hugo Bell,hb@school.test,1',
    ].map((who) => courseWith(grid(who))),
  );
  const student = await idOf(id, 'Ottoline Fairfax');
  const { elsewhere } = await previewErasure(admin, id, student);
  expect(elsewhere.map(({ courseId }) => courseId).sort()).toEqual(others.slice(0, 2).sort());
  expect(await eraseStudent(admin, id, student)).toHaveLength(2);
});

test('a backup that holds a student through an import since undone is named', async () => {
  const id = await courseWith(QUESTIONS);
  await upload(id, answersOf('Ann'));
  const during = await backUp('manual');
  await undoImport(admin, id, (await listImports(admin, id))[0].id);
  await upload(id, answersOf('Ann'));
  const ann = await idOf(id, 'Ann');
  expect((await previewErasure(admin, id, ann)).backups).toMatchObject([{ file: during }]);
  await eraseStudent(admin, id, ann);
  expect((await readErasures(admin)).erasures[0].backups).toMatchObject([{ file: during }]);
});

test('a student of another course cannot be erased through this one', async () => {
  const [id, other] = [await courseWith(QUESTIONS), await courseWith(QUESTIONS, answersOf('Ann'))];
  await expect(eraseStudent(admin, id, await idOf(other, 'Ann'))).rejects.toThrow('no such student');
});

test('an erased course leaves the files, and only the backups that have its data are named', async () => {
  const id = await courseWith();
  await backUp('manual');
  await upload(id, QUESTIONS, answersOf('Bartholomew'), 'question,option,misconception\nQ1,B,Peculiar error');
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

test('questions keep the ids that their own files gave them', async () => {
  const id = await courseWith(
    'question,correct_option\nNewton 1,A\nNewton 2,A',
    'student,question,option\nAmy Newton,Newton 1,B\nBo,Newton 2,A',
  );
  await eraseStudent(admin, id, await idOf(id, 'Amy Newton'));
  expect((await readResponses(admin, id)).data.questions.map((each) => each.id)).toEqual([
    'Newton 1',
    'Newton 2',
  ]);
});
