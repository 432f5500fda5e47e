import { expect, test } from 'vitest';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { readFindings } from '@/lib/store/course/course-state';
import { read } from '@/lib/store/db/connection';
import { readExperiment } from '@/lib/store/runs/experiments';
import { listRuns, startRun } from '@/lib/store/runs/runs';
import { moveStudents } from '@/lib/store/teaching/rosters';
import { recordLesson, saveVerdict } from '@/lib/store/teaching/teacher-notes';
import {
  admin,
  claim,
  courseWith,
  finishWith,
  nameOf,
  QUESTIONS,
  shown,
  upload,
} from '@/tests/store/fixture';
import { readTeacherNotes } from '@/tests/store/notes';
import { performAnalysis } from '@/workers/analysis';

const answers = (...names) =>
  [
    'student,question,option,class',
    ...names.flatMap((name, i) => [1, 2, 3].map((q) => `${name},Q${q},B,9${'AB'[i % 2]}`)),
  ].join('\n');
const tested = (status) => ({ status, support: { students: 20, pValue: 0.005 } });

async function school() {
  const id = await courseWith(QUESTIONS, answers('Al', 'Bo', 'Cy'));
  await finishWith(id, [['Q1B', 'Q2B', 'Q3B']], [], [], tested('supported'));
  const [al, bo] = await read().student.findMany({ where: { courseId: id }, orderBy: { id: 'asc' } });
  return { id, al, bo };
}

/** What teachers are shown: each error that is not tentative, with the options that it is traced through. */
async function backed(id) {
  const { bank, clusters } = await readFindings(admin, id);
  const firm = clusters.filter((cluster) => !diagnosticOptionsOf(cluster).tentative);
  return firm.map((cluster) =>
    [cluster.number, ...diagnosticOptionsOf(cluster).options.map((option) => nameOf(bank, option))].join(' '),
  );
}

test('moving a student takes no supported error away, but new responses that do not bear it out do', async () => {
  const { id, al, bo } = await school();
  await moveStudents(admin, id, [al.id], bo.classId);
  await finishWith(id, [['Q1B', 'Q2B', 'Q4B']], [], [1], tested('suggested'));
  expect([await backed(id), await shown(id)]).toEqual([
    ['1 Q1B Q2B Q3B'],
    { 1: ['Q1B', 'Q2B', 'Q3B', 'Q4B'] },
  ]);
  await moveStudents(admin, id, [al.id], al.classId);
  await finishWith(id, [['Q3B', 'Q5B', 'Q5C']], [], [], tested('suggested'));
  expect([await backed(id), await shown(id)]).toEqual([
    ['1 Q1B Q2B Q3B'],
    { 1: ['Q1B', 'Q2B', 'Q3B'], 2: ['Q5B', 'Q5C'] },
  ]);

  await upload(id, answers('Di', 'Ed'));
  await finishWith(id, [['Q1B', 'Q2B', 'Q3B']], [], [1], tested('suggested'));
  expect(await backed(id)).toEqual([]);
});

test.each([
  [
    'a verdict',
    (id, al) => saveVerdict(admin, id, { studentId: al.id, number: 1, holds: false, picked: 3, chances: 3 }),
  ],
  ['a lesson', (id, al) => recordLesson(admin, id, { number: 1, time: 1e12, studentIds: [al.id] })],
])('an unnamed error with %s keeps its number whatever runs find', async (_, note) => {
  const { id, al } = await school();
  await note(id, al);
  const notes = await readTeacherNotes(admin, id);
  await upload(id, answers('Di', 'Ed'));
  await finishWith(id, []);
  expect(await backed(id)).toEqual(['1 Q1B Q2B Q3B']);

  // Too much has joined it for the numbering to take it for the same.
  await upload(id, answers('Flo'));
  await finishWith(id, [['Q1B', 'Q2B', 'Q4B', 'Q5B', 'Q4C']], [], [], tested('supported'));
  expect(await backed(id)).toEqual(['1 Q1B Q2B Q4B Q5B Q4C']);
  expect(await readTeacherNotes(admin, id)).toEqual(notes);
});

test('an experiment changes nothing that the course shows, and keeps its own clusters', async () => {
  const { id } = await school();
  const before = [await readFindings(admin, id), await read().course.findUnique({ where: { id } })];
  const number = await startRun(admin, id, { method: 'default', seed: 1, k: 2 });
  await performAnalysis(await claim(id), () => undefined);
  expect((await listRuns(admin, id))[0]).toMatchObject({ status: 'finished', experimental: true });
  expect([await readFindings(admin, id), await read().course.findUnique({ where: { id } })]).toEqual(before);
  expect((await readExperiment(admin, id, number)).clusters.length).toBeGreaterThan(0);
});
