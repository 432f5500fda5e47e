// The files in format-1 were written by release a62f8b0, and must never be made again. They hold two courses of
// simulated and invented students, with every table in use. The archive was exported before the last two runs, of
// one subject and then of all, which lost the unnamed error 2 that a teacher had notes on.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readCourse } from '@/lib/formats/read-course';
import { signIn } from '@/lib/store/accounts/sessions';
import { backUp } from '@/lib/store/backups/make';
import { readBank } from '@/lib/store/course/bank';
import { readResponses } from '@/lib/store/course/course-state';
import { createCourse } from '@/lib/store/course/courses';
import { read, write } from '@/lib/store/db/connection';
import { dataFolder } from '@/lib/store/db/data-folder';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { readMigrations } from '@/lib/store/db/installation';
import { migrate } from '@/lib/store/db/migrate';
import { upgradeCourses } from '@/lib/store/db/upgrade-courses';
import { listImports } from '@/lib/store/imports/imports';
import { importUpload } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { comparisonFile } from '@/lib/store/runs/comparisons';
import { listRuns } from '@/lib/store/runs/runs';
import { separateStudent } from '@/lib/store/teaching/merges';
import { pictureOf } from '@/tests/store/course-picture';
import { misstep, rowsIn, scratch } from '@/tests/store/scratch';
import { sendUpload } from '@/tests/store/uploading';

const released = (name) => fs.readFileSync(`tests/store/db/format-1/${name}`);

function unpacked(name, as = name) {
  fs.writeFileSync(scratch(as), gunzipSync(released(`${name}.gz`)));
  return scratch(as);
}

fs.mkdirSync(dataFolder());
await (await openEngine()).replaceWith(unpacked('misstep.db'), readMigrations().slice(0, 1));
await migrate();
const admin = await read().user.findFirstOrThrow({ where: { administrator: true } });
const { id } = await read().course.findFirstOrThrow({ where: { name: 'Simulated year 9' } });
const upgraded = await pictureOf(admin, id);

const QUIZZES = { 'Week 1': 'Quiz 1', 'Zephyrine May catch-up': 'Quiz 2', 'Barnaby Quill retake': 'Quiz 3' };
const renamed = (text) =>
  Object.entries(QUIZZES).reduce((now, [old, name]) => now.replaceAll(old, name), text);

/** What the upgrade is meant to change, and the tests below look at. */
const MENDED = {
  // They told a running server what to read again, and held nothing of a user's.
  Course: { bankEdits: () => null, rosterVersion: () => null, fitVersion: () => null },
  Question: { name: renamed },
  Change: { summary: renamed },
  RememberedReply: { reply: renamed },
  Import: { notices: () => null },
  Result: { clusters: () => null },
  RunFile: { bytes: (bytes) => renamed(gunzipSync(bytes).toString()) },
};

/** Each row with the columns that it had in format 1. */
function expectWhole(before, after, without = []) {
  for (const table of Object.keys(before).filter((name) => !without.includes(name))) {
    expect(before[table].length, table).toBeGreaterThan(0);
    const plain = (row) =>
      hash(
        'sha256',
        JSON.stringify(
          Object.keys(before[table][0]).map(
            (column) =>
              MENDED[table]?.[column]?.(row[column]) ?? (MENDED[table]?.[column] ? null : row[column]),
          ),
        ),
      );
    expect(after[table].map(plain).sort(), table).toEqual(before[table].map(plain).sort());
  }
}

test('the released migration is as it was released', () => {
  const [{ sqlite, postgresql }] = readMigrations();
  expect([sqlite, postgresql].map((sql) => hash('sha256', sql.replaceAll('\r\n', '\n')))).toEqual([
    '6a9679f2746b550cb82dfd1d7fe7ae1d837811f5d57d43dd2dc3f8be4513c049',
    'bfbd12112929e03652b891a84987e09d167e04d471b788e0d8eb45d83df4f8ba',
  ]);
});

test('every row of every table comes through the migrations', async () => {
  await (await openEngine()).snapshot(scratch('upgraded.db'), readMigrations());
  expectWhole(rowsIn(unpacked('misstep.db')), rowsIn(scratch('upgraded.db')));
  await signIn(
    { headers: new Headers(), client: 'test' },
    'teacher@school.test',
    'a long test password',
    false,
  );
  const teacher = await read().user.findFirstOrThrow({ where: { name: 'Teacher' } });
  const { data, identify } = await readResponses(teacher, id);
  expect([...data.students.keys()].flatMap((s) => identify(s)?.label ?? [])).toEqual([
    'Ivy Marsh-Lee',
    'Sam Smith',
    'Sam Smith',
  ]);
});

test('no file’s name is left where experts and researchers look', async () => {
  let files = '';
  for (const name of ['questions.csv', 'responses.csv', 'majority-cf-option-predictions.csv'])
    for await (const piece of comparisonFile(admin, id, 1, name)) files += piece;
  const seen = files + JSON.stringify([upgraded.questions, upgraded.history]);
  expect(seen).not.toMatch(/Zephyrine|Week 1|Barnaby/);
  expect(seen).toContain('Edited question Quiz 2 Q1');
  expect(files).toContain(',Quiz 3 Q2,');
  expect(JSON.stringify(await listImports(admin, id))).toContain(
    'now called \\"Quiz 1\\" and not \\"Week 1\\"',
  );
  expect(fs.readFileSync(await backUp('manual')).includes('Barnaby')).toBe(false);
});

test('an error that lost its number to an experiment has it back, with the teacher’s notes', async () => {
  expect(upgraded.clusters.find(([number]) => number === 2)).toMatchObject([
    2,
    null,
    'supported',
    { length: 11 },
  ]);
  expect(upgraded.clusters.map(([number]) => number)).not.toContain(15);
  expect((await listRuns(admin, id)).slice(0, 2).map(({ experimental }) => experimental)).toEqual([
    false,
    true,
  ]);
});

test('the release’s backup restores whole', async () => {
  const there = { MISSTEP_DATA_DIR: scratch('restored'), DATABASE_URL: '' };
  expect(await misstep(['restore', unpacked('backup.db')], there)).toMatchObject({ code: 0 });
  const dropped = ['Session', 'Verification', 'Upload', 'UploadPiece', 'Backup'];
  expectWhole(rowsIn(unpacked('backup.db')), rowsIn(scratch('restored/misstep.db')), dropped);
});

test('the release’s archive imports whole, with its namesakes apart', async () => {
  const copy = await createCourse(admin, { name: 'Copy' });
  expect(await sendUpload(admin, copy.id, 'course.zip', released('course.zip'))).toBeUndefined();
  const imported = await pictureOf(admin, copy.id);
  const noted = ({ clusters }) =>
    clusters.filter(([number]) => number <= 2).map((cluster) => cluster.slice(0, 3));
  expect({ ...imported, clusters: noted(imported) }).toEqual({ ...upgraded, clusters: noted(upgraded) });
  expect(
    imported.students.filter(({ label }) => label === 'Sam Smith').map(({ answers }) => answers.join()),
  ).toEqual(['40 1 NaN,41 1 NaN,42 0 NaN', '40 0 NaN,41 2 NaN,42 2 NaN']);
  expect((await listRuns(admin, copy.id))[0].status).toBe('queued');
});

test('options that a form gave by their text have it back from that archive', async () => {
  const files = unzipSync(released('course.zip'));
  const rows = ['Sum,5/6,,1/2 + 1/3,,,,,,"2/5\n5/6"', 'Pictured,1,,Which is half?,,,,,,"1\n2"'];
  files['questions.csv'] = Buffer.from(
    [Buffer.from(files['questions.csv']).toString().trimEnd(), ...rows].join('\n'),
  );
  const copy = await createCourse(admin, { name: 'Copy' });
  await sendUpload(admin, copy.id, 'course.zip', zipSync(files, { level: 0 }));
  const { questions } = await readBank(copy.id);
  expect(questions.slice(-2).map(({ options }) => options.map(({ text }) => text))).toEqual([
    ['2/5', '5/6'],
    [undefined, undefined],
  ]);
});

test('a quiz loses its file’s name also where that ends like a question’s', async () => {
  const course = await createCourse(admin, { name: 'Catch-up' });
  const grid = [{ name: 'grid.csv', bytes: Buffer.from('Name,1,2\nKEY,A,B\nAl,A,A') }];
  await importUpload(admin, course.id, (...known) => readCourse(grid, ...known), { quiz: 'Ivy Marsh Q' });
  const files = [{ name: 'Ivy Marsh Q.csv', layout: 'Grid' }];
  await write((tx) => tx.import.updateMany({ where: { courseId: course.id }, data: { files } }));
  await write((tx) => tx.course.update({ where: { id: course.id }, data: { needsUpgrade: true } }));
  await upgradeCourses(read(), write);
  expect((await readBank(course.id)).questions.map((each) => each.id)).toEqual(['Quiz 1 Q 1', 'Quiz 1 Q 2']);
});

test('namesakes whom that archive does not tell apart become neither one of them', async () => {
  const files = unzipSync(released('course.zip'));
  const rows = Buffer.from(files['responses.csv']).toString();
  files['responses.csv'] = Buffer.from(rows.replace(/Sam Smith,Week 1 Q1,A.*\n/, '$&$&'));
  const copy = await createCourse(admin, { name: 'Copy' });
  await sendUpload(admin, copy.id, 'course.zip', zipSync(files, { level: 0 }));
  const sams = (await pictureOf(admin, copy.id)).students.filter(({ label }) => label.startsWith('Sam'));
  expect(sams.map(({ label, answers }) => [label, answers.length])).toEqual([
    ['Sam Smith', 0],
    ['Sam Smith', 0],
    ['Sam Smith (2 students, not told apart)', 7],
  ]);
});

test('the command line reads that archive with its namesakes apart', async () => {
  const { out, notes } = await misstep(['inspect', 'tests/store/db/format-1/course.zip', '--responses']);
  expect(out.match(/^Sam Smith.*Q1,./gm)).toEqual(['Sam Smith,Week 1 Q1,B', 'Sam Smith (2),Week 1 Q1,A']);
  expect(notes).toContain('is a whole course');
});

test('what the release recorded can still be undone', async () => {
  const merged = await read().student.findFirstOrThrow({ where: { courseId: id, keptId: { not: null } } });
  await separateStudent(admin, id, merged.id);
  for (const [version, summary, , undoneBy] of upgraded.history)
    if (!summary.startsWith('Undid') && !undoneBy) await undoChange(admin, id, version);
  for (const { id: importId, mayUndo, responses } of await listImports(admin, id))
    if (mayUndo && responses < 100) await undoImport(admin, id, importId);
  const { questions, ...rest } = await pictureOf(admin, id);
  expect(rest).toMatchObject({ counts: { responses: 8400 }, labels: [], images: [] });
  // One has a corrected key, and the other is part of an error that a teacher has notes on.
  expect(questions.slice(40).map((question) => question.id)).toEqual(['Quiz 1 Q3', 'Quiz 2 Q1']);
});
