import { expect, test } from 'vitest';
import { questionsOf } from '@/lib/data/dataset';
import { AccessError } from '@/lib/store/accounts/access';
import { readResponses } from '@/lib/store/course/course-state';
import { readCourseSummary } from '@/lib/store/course/courses';
import { read, write } from '@/lib/store/db/connection';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide } from '@/lib/store/labelling/decide';
import { listComparisons, readComparison } from '@/lib/store/runs/comparisons';
import { markFinished } from '@/lib/store/runs/queue';
import { listRuns } from '@/lib/store/runs/runs';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { saveVerdict } from '@/lib/store/teaching/teacher-notes';
import { beginComparison } from '@/tests/store/comparing';
import {
  admin,
  claim,
  courseWith,
  finishWith,
  place,
  QUESTIONS,
  shown,
  upload,
  userWith,
} from '@/tests/store/fixture';
import { histories, importAs } from '@/tests/store/importing';
import { readTeacherNotes } from '@/tests/store/notes';
import { sendUpload } from '@/tests/store/uploading';
import { performAnalysis } from '@/workers/analysis';

const answers = (...rows) => ['student,question,option,class', ...rows].join('\n');

/** Counts back from the latest. */
const undo = async (id, back = 0, actor = admin) =>
  undoImport(actor, id, (await listImports(admin, id))[back].id);

async function stateOf(id) {
  const { data, identify } = await readResponses(admin, id);
  const { questions, students, responses } = await readCourseSummary(admin, id);
  return {
    data,
    who: data.students.map((_, s) => identify(s)),
    questions,
    students,
    responses,
    shown: await shown(id),
  };
}

test('undoing leaves the course as it was, and the files can come again', async () => {
  const id = await courseWith(
    QUESTIONS,
    answers('Ann,Q1,B,9A'),
    'question,option,misconception\nQ1,B,Adds a zero',
  );
  await finishWith(id, [['Q1B', 'Q2B']], [], [1]);
  const before = await stateOf(id);
  const files = [
    'question,correct_option,text\nQ1,C,Reworded\nQ6,A,New',
    answers('Ann,Q2,D,9B', 'Bo,Q6,B,9B'),
    'question,option,misconception\nQ6,B,Another\nQ3,B,Adds a zero',
  ];
  await upload(id, ...files);
  await finishWith(id, [['Q6B', 'Q2D']]);
  const after = await histories(id);

  await undo(id);
  expect(await listRuns(admin, id)).toMatchObject([{ status: 'queued' }, { outOfDate: true }, { number: 1 }]);
  await finishWith(id, [['Q1B', 'Q2B']], [], [1]);
  expect(await stateOf(id)).toEqual(before);
  await expect(undo(id)).rejects.toThrow('undone already');
  await upload(id, ...files);
  expect(await histories(id)).toEqual(after);
});

test('imports undone in turn leave an empty course', async () => {
  const id = await courseWith(QUESTIONS, answers('Ann,Q1,B,9A'));
  await upload(id, answers('Ann,Q1,B,9A', 'Bo,Q1,C,9A'));
  await expect(undo(id, 1)).rejects.toThrow('Undo that one first');
  await undo(id);
  await undo(id, 1);
  expect(await readCourseSummary(admin, id)).toMatchObject({ questions: 0, students: 0, responses: 0 });
  const where = { courseId: id };
  expect([await read().student.count({ where }), await read().class.count({ where })]).toEqual([0, 0]);
});

const questionIds = async (id) => {
  const { data } = await readResponses(admin, id);
  return questionsOf(data).map((q) => data.questions[q].id);
};

test('only the questions stay that a later import or a decision relies on, and only for as long', async () => {
  const id = await courseWith(QUESTIONS, answers('Ann,Q1,B,', 'Bo,Q1,B,'));
  await upload(id, answers('Ann,Q2,C,', 'Ann,Q6,A,'));
  await upload(id, 'question,correct_option\nQ5,A\nQ7,B');
  await decide(admin, id, { kind: 'mark-unnameable', options: [place('Q3B')] });
  await decide(admin, id, { kind: 'mark-unnameable', options: [place('Q4B')] });
  await undoChange(admin, id, 2);
  await finishWith(id, [['Q1B', 'Q2B', 'Q5B']]);

  await undo(id, 2);
  expect([await histories(id), await shown(id)]).toEqual([{ Ann: 'Q2C Q6A' }, { 1: ['Q2B', 'Q5B'] }]);
  expect(await questionIds(id)).toEqual(['Q2', 'Q3', 'Q5', 'Q6', 'Q7']);
  expect(await readCourseSummary(admin, id)).toMatchObject({ questions: 5, students: 1, responses: 2 });
  await expect(undoChange(admin, id, 3)).rejects.toThrow('no such change');
  await performAnalysis(await claim(id), () => undefined);
  expect((await listRuns(admin, id))[0].report.data.questions).toBe(5);

  await undo(id, 1);
  expect(await questionIds(id)).toEqual(['Q3', 'Q5', 'Q7']);
  await upload(id, QUESTIONS, answers('Ann,Q1,C,'));
  expect(await histories(id)).toEqual({ Ann: 'Q1C' });
  expect(await questionIds(id)).toEqual(['Q3', 'Q5', 'Q7', 'Q1', 'Q2', 'Q4']);
});

test('no cluster points at the option that takes a freed place', async () => {
  const id = await courseWith(QUESTIONS);
  await upload(id, 'question,correct_option,option_A,option_B\nQ6,A,1,2', answers('Ann,Q1,D,', 'Ann,Q6,B,'));
  await finishWith(id, [['Q1D', 'Q6B', 'Q2B', 'Q3B']]);
  await undo(id);
  await upload(id, 'question,correct_option,option_A,option_B\nOther,A,1,2', answers('Bo,Q1,D,'));
  expect(await shown(id)).toEqual({ 1: ['Q2B', 'Q3B'] });
});

test('teachers’ notes outlast an undo, and meet their student and error again with the next import', async () => {
  const files = [QUESTIONS, answers('Ann,Q1,B,9A', 'Bo,Q1,B,9A')];
  const id = await courseWith(...files);
  await finishWith(id, [['Q1B', 'Q2B']]);
  const { id: studentId } = (await readResponses(admin, id)).identify(0);
  await saveVerdict(admin, id, { studentId, number: 1, holds: false, picked: 1, chances: 1 });
  await undo(id);
  expect(await histories(id)).toEqual({ Ann: '' });
  expect((await listImports(admin, id))[0]).toMatchObject({ undone: true, students: 1, questions: 2 });

  await upload(id, ...files);
  expect([await histories(id), await shown(id)]).toEqual([{ Ann: 'Q1B', Bo: 'Q1B' }, { 1: ['Q1B', 'Q2B'] }]);
  expect((await readTeacherNotes(admin, id)).verdicts).toMatchObject([
    { studentId, number: 1, holds: false },
  ]);
  expect((await readCourseSummary(admin, id)).students).toBe(2);
});

test('comparisons stay with their numbers, and lose only the rows of students who go', async () => {
  const id = await courseWith(QUESTIONS, answers('Ann,Q1,B,'));
  const earlier = await beginComparison(id);
  await upload(id, 'question,correct_option\nQ6,A', answers('Bo,Q6,B,'));
  const [ended, running] = [await beginComparison(id), await beginComparison(id)];
  await write((tx) => markFinished(tx, ended.job, { figures: 1 }));

  await undo(id);
  expect(await listComparisons(admin, id)).toMatchObject([
    { number: 3, status: 'queued' },
    { number: 2, status: 'finished', redacted: true },
    { number: 1, status: 'running', redacted: false },
  ]);
  expect([await earlier.students(), await ended.students(), await running.students()]).toEqual([1, 1, 0]);
  expect((await readComparison(admin, id, 2)).report).toEqual({ figures: 1 });
});

test('a student stays whose merged record has other responses', async () => {
  const id = await courseWith(QUESTIONS, answers('Annie,Q1,B,'));
  await upload(id, answers('Ann,Q2,C,'));
  const [ann, annie] = await read().student.findMany({ where: { courseId: id }, orderBy: { name: 'asc' } });
  await mergeStudents(admin, id, ann.id, annie.id);
  await undo(id);
  expect([await histories(id), (await readCourseSummary(admin, id)).students]).toEqual([{ Ann: 'Q1B' }, 1]);
});

test('a wrong match is forgotten with its import', async () => {
  const id = await courseWith('Name,Q1\nKEY,A\nAnn Reed,B');
  const later = ['Name,Q1\nKEY,C\nAnne Reed,B'];
  await importAs(admin, id, later, { match: 'same' });
  expect(Object.keys(await histories(id))).toEqual(['Ann Reed']);
  await undo(id);
  await importAs(admin, id, later, { match: 'new' });
  expect(Object.keys(await histories(id))).toEqual(['Ann Reed', 'Anne Reed']);
});

test("a teacher undoes their own import and nobody else's", async () => {
  const id = await courseWith(QUESTIONS, answers('Ann,Q1,B,9A'));
  const [teacher, expert] = [await userWith(id, ['teacher']), await userWith(id, ['expert'])];
  await importAs(teacher, id, [answers('Bo,Q1,C,9B')]);
  await expect(undo(id, 0, expert)).rejects.toThrow(AccessError);
  await expect(undo(id, 1, teacher)).rejects.toThrow(AccessError);
  await undo(id, 0, teacher);
  expect(await histories(id)).toEqual({ Ann: 'Q1B' });
});

test('a student who goes with an import leaves its file’s name too', async () => {
  const id = await courseWith(QUESTIONS);
  await sendUpload(
    admin,
    id,
    'Zephyrine May catch-up.csv',
    'student,question,option\nZephyrine May,Q1,B\nBo,Q1,A',
  );
  await undoImport(admin, id, (await listImports(admin, id))[0].id);
  expect((await listImports(admin, id))[0].files[0].name).toBe('[erased] catch-up.csv');
});
