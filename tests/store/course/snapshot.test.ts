// What a process keeps and patches must be what it would read afresh.
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { AccessError } from '@/lib/store/accounts/access';
import { changeCourse } from '@/lib/store/course/change-course';
import { readCourseState, readFindings, readResponses } from '@/lib/store/course/course-state';
import { correctKey } from '@/lib/store/course/keys';
import {
  COURSES_KEPT,
  forgetCourse,
  snapshotOf,
  withSnapshot,
  writeWithFindings,
} from '@/lib/store/course/snapshot';
import { read, write } from '@/lib/store/db/connection';
import { Prisma } from '@/lib/store/db/generated/client';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { startRun } from '@/lib/store/runs/runs';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { moveStudents, renameStudent } from '@/lib/store/teaching/rosters';
import { admin, courseWith, finishWith } from '@/tests/store/fixture';
import { importAs } from '@/tests/store/importing';

const QUESTIONS = 'question,correct_option,option_A,option_B,option_C\nQ0,A,1,2,3\nQ1,A,1,2,3\nQ2,A,1,2,3';
const RESPONSES = 'student,question,option,class\nS0,Q0,B,9A\nS1,Q0,C,9A\nS2,Q1,A,9B';

const small = fc.nat(4);
const rows = fc.array(
  fc.tuple(small, small, fc.constantFrom(...'ABC'), small, fc.constantFrom('9A', '9B', '9C')),
  {
    minLength: 1,
    maxLength: 4,
  },
);
const steps = fc.array(
  fc.tuple(
    fc.constantFrom(
      'dated',
      'dated',
      'undated',
      'label',
      'label',
      'reject',
      'undo',
      'key',
      'merge',
      'rename',
      'unimport',
    ),
    small,
    small,
    rows,
    fc.boolean(),
  ),
  { minLength: 6, maxLength: 10 },
);

function take(id, { stored, findings }, [kind, a, b, lines]) {
  const options = [{ question: a % 3, position: 1 + (b % 2) }];
  const student = (n) => stored.students[n % stored.students.length]?.id ?? 0;
  const table = lines.map(
    ([s, q, option, day, name]) =>
      `S${s},Q${q},${option},${kind === 'dated' ? `2026-03-1${day}` : ''},${name}`,
  );
  const upload = () =>
    importAs(admin, id, [['student,question,option,timestamp,class', ...table].join('\n')], {
      sitting: 'new',
    });
  return {
    dated: upload,
    undated: upload,
    label: () => decide(admin, id, { kind: 'move', to: `Error ${b % 3}`, options }),
    reject: () => decide(admin, id, { kind: 'reject', from: 1, options }),
    undo: () => undoChange(admin, id, findings.version),
    key: () => correctKey(admin, id, options[0]),
    merge: () => mergeStudents(admin, id, student(a), student(b)),
    rename: () => renameStudent(admin, id, student(a), `Name ${b}`),
    unimport: async () =>
      (await listImports(admin, id)).length > 1 &&
      undoImport(admin, id, (await listImports(admin, id))[0].id),
  }[kind]();
}

async function look(id) {
  const { data, students, knownAt, uploaded } = await withSnapshot(id, (snapshot) => snapshot.dataset());
  const { identify, classes } = await readResponses(admin, id);
  const findings = await readFindings(admin, id);
  return {
    stored: { data, students, knownAt, uploaded },
    shown: students.map((_, s) => identify(s)),
    classes,
    findings,
  };
}

test('after any imports, decisions and corrections, a course reads as it does in a new process', async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const id = await courseWith(QUESTIONS, RESPONSES);
      let kept = await look(id);
      for (const step of all) {
        await take(id, kept, step).catch((error) =>
          expect(error instanceof InputError || error instanceof AccessError, error).toBe(true),
        );
        if (!step.at(-1)) continue;
        const patched = await look(id);
        forgetCourse(id);
        expect(patched).toEqual((kept = await look(id)));
      }
    }),
    { seed: 2, numRuns: 20 },
  );
}, 60_000);

const PARTS = ['bank', 'dataset', 'rosters', 'result', 'findings'];
const rowOf = (id) => read().course.findUniqueOrThrow({ where: { id } });
const partsOf = (id) => withSnapshot(id, (snapshot) => Promise.all(PARTS.map((part) => snapshot[part]())));
const firstStudent = async (id) => (await look(id)).stored.students[0].id;

test.each([
  ['a new quiz', (id) => importAs(admin, id, ['student,question,option\nS0,Q1,B']), ['dataset', 'rosters']],
  ['a move', async (id) => moveStudents(admin, id, [await firstStudent(id)], null), ['dataset', 'rosters']],
  ['a new name', async (id) => renameStudent(admin, id, await firstStudent(id), 'Al'), ['rosters']],
  [
    'a label',
    (id) => decide(admin, id, { kind: 'move', to: 'Adds', options: [{ question: 0, position: 1 }] }),
    ['findings'],
  ],
  [
    'a run',
    (id) => startRun(admin, id, DEFAULT_SETTINGS).then(() => finishWith(id, [['Q2B', 'Q3B']])),
    ['result', 'findings'],
  ],
  ['a new key', (id) => correctKey(admin, id, { question: 0, position: 2 }), PARTS],
])('%s replaces only the parts that it outdates', async (_, change, outdated) => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  await finishWith(id, [['Q1B', 'Q2B']]);
  const before = await partsOf(id);
  await change(id);
  const after = await partsOf(id);
  expect(PARTS.filter((_, i) => before[i] !== after[i])).toEqual(outdated);
});

test('the course that was used longest ago leaves memory first', async () => {
  const rows = [];
  while (rows.length <= COURSES_KEPT) rows.push(await rowOf(await courseWith()));
  const kept = rows.slice(0, -1).map((row) => snapshotOf(row));
  snapshotOf(rows[0]);
  snapshotOf(rows.at(-1));
  expect(snapshotOf(rows[0])).toBe(kept[0]);
  expect(snapshotOf(rows[1])).not.toBe(kept[1]);
});

test('a request that began before a change does not bring back the earlier version', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  const old = await rowOf(id);
  await correctKey(admin, id, { question: 0, position: 2 });
  const present = snapshotOf(await rowOf(id));
  expect(snapshotOf(old)).toBe(present);
});

test('a part that failed is read again, and its failure leaves a later version alone', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  const setOptions = (options) =>
    write((tx) => tx.question.updateMany({ where: { courseId: id, index: 0 }, data: { options } }));
  const { options } = await read().question.findFirstOrThrow({ where: { courseId: id, index: 0 } });
  await setOptions(Prisma.JsonNull);
  const broken = snapshotOf(await rowOf(id));
  await expect(broken.bank()).rejects.toThrow();
  const later = snapshotOf(await write((tx) => changeCourse(tx, id, ['names'])));
  await setOptions(options);
  const bank = await later.bank();
  expect(await broken.bank()).toEqual(bank);
  expect(await snapshotOf(await rowOf(id)).bank()).toBe(bank);
});

test('reads that a change came between are made again, also if they failed', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  const rekey = (position) => correctKey(admin, id, { question: 0, position });
  const between = [() => rekey(1), () => rekey(2).then(() => Promise.reject(new RangeError()))];
  const keys = await withSnapshot(id, async (snapshot) => {
    const bank = await snapshot.bank();
    await between.shift()?.();
    return [bank, (await snapshot.dataset()).data].map(({ questions }) => questions[0].key);
  });
  expect(keys).toEqual([2, 2]);
  await expect(withSnapshot(id, () => Promise.reject(new RangeError()))).rejects.toThrow(RangeError);
});

test('a page never has findings of one key and responses of another', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  for (let turn = 0; turn < 12; turn++) {
    const reading = (async () => {
      for (let ticks = 0; ticks < 50 * turn; ticks++) await undefined;
      return readCourseState(admin, id);
    })();
    await correctKey(admin, id, { question: 0, position: turn % 2 });
    const { findings, data } = await reading;
    expect(data.questions[0].key).toBe(findings.bank.questions[0].key);
  }
});

test('a write gets the findings as they are once it has the lock', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  const { version } = await readFindings(admin, id);
  const rival = write((tx) => setTimeout(200).then(() => changeCourse(tx, id, ['decisions'])));
  expect(await writeWithFindings(id, async (_, findings) => findings.version)).toBe(version + 1);
  await rival;
});
