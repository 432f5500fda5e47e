import fs from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/data/input-error';
import { Spool, allBytes } from '@/lib/formats/containers/bytes';
import { questionsCsv, responsesCsv } from '@/lib/formats/writers/write';
import { AccessError } from '@/lib/store/accounts/access';
import { exportCourse } from '@/lib/store/archive/export-course';
import { readFindings } from '@/lib/store/course/course-state';
import { correctKey } from '@/lib/store/course/keys';
import { savePictures } from '@/lib/store/course/pictures';
import { read, write } from '@/lib/store/db/connection';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { eraseStudent } from '@/lib/store/privacy/erasure';
import { mergeStudents, separateStudent } from '@/lib/store/teaching/merges';
import { moveStudents, renameClass, renameStudent } from '@/lib/store/teaching/rosters';
import { recordLesson, saveVerdict } from '@/lib/store/teaching/teacher-notes';
import { pictureOf } from '@/tests/store/course-picture';
import { admin, courseWith, finishWith, QUESTIONS, userWith } from '@/tests/store/fixture';
import { histories, importAs } from '@/tests/store/importing';
import { rowsIn, scratch } from '@/tests/store/scratch';
import { sendUpload } from '@/tests/store/uploading';

const TWO_SAMS =
  'Name,ID,Class,Q1,Q2\nKEY,,,A,A\nSam Smith,s101,9A,B,A\nSam Smith,s102,9A,C,C\nIvy Marsh,s103,9B,A,B';
const IMAGE = fs.readFileSync('docs/images/preview.png');

/** The part of course.zip that an import reads. */
async function archiveOf(id) {
  const spool = new Spool();
  const { database, data } = await exportCourse(admin, id, spool);
  const text = (chunks) => Buffer.from([...chunks].join(''));
  const files = {
    'course.json': text('{}'),
    'course.db': allBytes(database),
    'questions.csv': text(questionsCsv(data, { exact: true })),
    'responses.csv': text(responsesCsv(data)),
  };
  spool.close();
  return { zip: zipSync(files, { level: 0 }), database: files['course.db'] };
}

async function school() {
  const id = await courseWith(
    QUESTIONS,
    'student,question,option,class,timestamp\nAl,Q1,B,9A,2026-03-02\nBo,Q2,B,9B,',
  );
  await importAs(admin, id, [TWO_SAMS]);
  await finishWith(id, [
    ['Q1B', 'Q2B'],
    ['Q3C', 'Q4C'],
  ]);
  return id;
}

/** Each takes two small numbers, and means the same in a course and in its copy. */
async function stepsIn(id, a, b) {
  const records = await read().student.findMany({ where: { courseId: id }, orderBy: { id: 'asc' } });
  const classes = await read().class.findMany({ where: { courseId: id }, orderBy: { name: 'asc' } });
  const [one, other] = [a, b].map((n) => records[n % records.length].id);
  const [options, number] = [[{ question: a % 5, position: 1 + (b % 2) }], 1 + (b % 2)];
  const undoable = (await listImports(admin, id)).filter(({ mayUndo }) => mayUndo).slice(0, -1);
  return {
    merge: () => mergeStudents(admin, id, one, other),
    separate: () => separateStudent(admin, id, records.find(({ keptId }) => keptId)?.id ?? one),
    rename: () => renameStudent(admin, id, one, `=Name, "${b}"`),
    move: () => moveStudents(admin, id, [one], classes[b % classes.length].id),
    renameClass: () => renameClass(admin, id, classes[a % classes.length].id, `Set ${b}`),
    verdict: () =>
      saveVerdict(admin, id, {
        studentId: one,
        number,
        holds: [true, false, null][b % 3],
        picked: 1,
        chances: 2,
      }),
    lesson: () => recordLesson(admin, id, { number, time: 1e12 + a, studentIds: [one, other] }),
    label: () => decide(admin, id, { kind: 'move', to: `Error ${b % 2}`, options }),
    reject: () => decide(admin, id, { kind: 'reject', from: number, options }),
    unnameable: () => decide(admin, id, { kind: 'mark-unnameable', options }),
    blind: () => decide(admin, id, { kind: 'blind', to: b % 2 ? null : 'Error 0', options }),
    key: () => correctKey(admin, id, options[0]),
    image: () => savePictures(admin, id, [{ name: 'a.png', bytes: IMAGE }], { question: a % 5 }),
    undo: async () => undoChange(admin, id, (await readFindings(admin, id)).version),
    upload: () =>
      importAs(admin, id, [
        `student,question,option,class,timestamp\nS${a},Q${4 + b},B,9C,2026-04-0${1 + a}`,
      ]),
    unimport: () => undoImport(admin, id, undoable[a % undoable.length]?.id ?? 0),
  };
}

async function take(id, [kind, a, b]) {
  const outcome = await (await stepsIn(id, a, b))[kind]().catch((error) => error);
  if (outcome instanceof Error)
    expect(outcome instanceof InputError || outcome instanceof AccessError, outcome).toBe(true);
}

test('whatever was done in a course, its archive comes back whole and goes on as the course does', async () => {
  const kinds = Object.keys(await stepsIn(await school(), 0, 0));
  const step = (kind) => fc.tuple(kind, fc.nat(5), fc.nat(5));
  const everyKind = fc
    .shuffledSubarray(kinds, { minLength: kinds.length })
    .chain((order) => fc.tuple(...order.map((kind) => step(fc.constant(kind)))));
  const later = fc.array(step(fc.constantFrom('separate', 'undo', 'unimport', 'upload')), {
    minLength: 3,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(everyKind, later, async (before, after) => {
      const [id, copy] = [await school(), await courseWith()];
      for (const each of before) await take(id, each);
      expect(await sendUpload(admin, copy, 'course.zip', (await archiveOf(id)).zip)).toBeUndefined();
      expect(await pictureOf(admin, copy)).toEqual(await pictureOf(admin, id));

      for (const each of after) for (const course of [id, copy]) await take(course, each);
      expect(await pictureOf(admin, copy)).toEqual(await pictureOf(admin, id));
    }),
    { seed: 13, numRuns: 6, endOnFailure: true },
  );
});

test('it holds no account and no other course, and authors keep their names where they have no account', async () => {
  const [id, copy] = [await school(), await courseWith()];
  const expert = await userWith(id, ['expert'], [], 'Visiting expert');
  await decide(expert, id, { kind: 'move', to: 'Adds', options: [{ question: 0, position: 1 }] });
  const { zip, database } = await archiveOf(id);
  fs.writeFileSync(scratch('course.db'), database);
  expect(rowsIn(scratch('course.db'))).toMatchObject({
    User: [],
    Account: [],
    Role: [],
    Erasure: [],
    Course: [{ id }],
  });

  await write((tx) => tx.user.delete({ where: { id: expert.id } }));
  await sendUpload(admin, copy, 'course.zip', zip);
  expect((await pictureOf(admin, copy)).authors).toEqual([['Q1 B', 'Adds', 'Visiting expert']]);
});

test('it does not bring back a student who has been erased from the course since', async () => {
  const [id, copy] = [await school(), await courseWith()];
  const { zip } = await archiveOf(id);
  await eraseStudent(
    admin,
    id,
    (await read().student.findFirst({ where: { courseId: id, name: 'Ivy Marsh' } })).id,
  );
  await sendUpload(admin, copy, 'course.zip', zip);
  expect(Object.keys(await histories(copy))).toEqual(['Al', 'Bo', 'Sam Smith']);
});

test('nor one who has been erased from an earlier import of it', async () => {
  const [id, first, second] = [await school(), await courseWith(), await courseWith()];
  const { zip } = await archiveOf(id);
  await sendUpload(admin, first, 'course.zip', zip);
  const ivy = await read().student.findFirst({ where: { courseId: first, name: 'Ivy Marsh' } });
  await eraseStudent(admin, first, ivy.id);
  await sendUpload(admin, second, 'course.zip', zip);
  expect(Object.keys(await histories(second))).toEqual(['Al', 'Bo', 'Sam Smith']);
});

test('where it cannot come back whole, its tables keep namesakes apart and the preview says what is left out', async () => {
  const { zip } = await archiveOf(await school());
  const [filled, empty] = [await courseWith(QUESTIONS), await courseWith()];
  for (const [actor, id] of [
    [admin, filled],
    [await userWith(empty, ['expert']), empty],
  ]) {
    const { preview } = await sendUpload(actor, id, 'course.zip', zip, false);
    expect(preview.students.first).toEqual(['Al', 'Bo', 'Sam Smith', 'Sam Smith (2)', 'Ivy Marsh']);
    expect(preview.notices).toEqual([expect.stringContaining('imports it alone into an empty course')]);
  }
});

test('a damaged one is refused, and changes nothing', async () => {
  const [{ database }, id] = [await archiveOf(await school()), await courseWith()];
  const zip = zipSync({ 'course.json': Buffer.from('{}'), 'course.db': database.subarray(0, 9000) });
  expect((await sendUpload(admin, id, 'course.zip', zip)).refusal).toContain(
    'course.zip/course.db is damaged',
  );
  expect(await histories(id)).toEqual({});
});

test('an export during merges and separations names each student beside their own answers', async () => {
  const id = await school();
  const [al, bo] = await read().student.findMany({ where: { courseId: id }, orderBy: { id: 'asc' } });
  const busy = { done: false };
  const changing = (async () => {
    for (let i = 0; i < 8; i++) {
      await (i % 2 ? separateStudent(admin, id, al.id) : mergeStudents(admin, id, bo.id, al.id));
      await new Promise((resolve) => setTimeout(resolve, 5 * i));
    }
  })().finally(() => (busy.done = true));
  while (!busy.done) {
    const spool = new Spool();
    const { data, state, tables } = await exportCourse(admin, id, spool).finally(() => spool.close());
    expect(data.students.map((name) => name.replace(' (2)', ''))).toEqual(
      state.data.students.map((_, s) => state.identify(s).label),
    );
    expect(tables.students.filter(({ mergedInto }) => !mergedInto)).toHaveLength(data.students.length);
  }
  await changing;
});

test('a course is exported with its classes as they are called now', async () => {
  const id = await courseWith(QUESTIONS, 'student,question,option,class\nAl,Q1,A,9A\nBo,Q1,B,9B');
  const exported = async () => {
    const spool = new Spool();
    const { data } = await exportCourse(admin, id, spool).finally(() => spool.close());
    return data.students.map((name, s) => `${name} ${data.classes[data.classOf[s]]}`);
  };
  expect(await exported()).toEqual(['Al 9A', 'Bo 9B']);
  const renamed = await read().class.findFirstOrThrow({ where: { courseId: id, name: '9A' } });
  await renameClass(admin, id, renamed.id, '10A');
  expect(await exported()).toEqual(['Al 10A', 'Bo 9B']);
});
