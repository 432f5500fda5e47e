// What a process keeps and patches must be what it would read afresh.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/data/input-error';
import { forgetCourse } from '@/lib/runtime/process-state';
import { AccessError, authorize } from '@/lib/store/accounts/access';
import { loadDataset } from '@/lib/store/course/dataset';
import { correctKey } from '@/lib/store/course/keys';
import { readResponses } from '@/lib/store/course/responses';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { readFindings } from '@/lib/store/labelling/findings';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { renameStudent } from '@/lib/store/teaching/rosters';
import { admin, courseWith } from '@/tests/store/fixture';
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
  const { data, students, knownAt, uploaded } = await loadDataset(
    (await authorize(admin, id, 'read')).course,
  );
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

test('a new quiz leaves the bank and the findings in place', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  const before = await look(id);
  await importAs(admin, id, ['student,question,option\nS0,Q1,B']);
  const after = await look(id);
  expect([...after.stored.data.answer]).toEqual([1, 1, 2, 0]);
  expect(after.findings).toBe(before.findings);
});
