import { expect, test } from 'vitest';
import { AccessError } from '@/lib/db/access';
import { read } from '@/lib/db/connection';
import { readCourseSummary } from '@/lib/db/courses';
import { decide } from '@/lib/db/decide';
import { undoImport } from '@/lib/db/import-undo';
import { listImports } from '@/lib/db/imports';
import { readResponses } from '@/lib/db/responses';
import { mergeStudents } from '@/lib/db/rosters';
import { listRuns } from '@/lib/db/runs';
import { admin, courseWith, finishWith, place, QUESTIONS, shown, upload, userWith } from './fixture';
import { histories, importAs } from './importing';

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
  expect(await stateOf(id)).toEqual(before);
  expect(await listRuns(admin, id)).toMatchObject([{ status: 'queued' }, { status: 'finished' }]);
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

test('questions stay where a later import or a label relies on them', async () => {
  const id = await courseWith(QUESTIONS, answers('Ann,Q1,B,', 'Bo,Q1,B,'));
  await upload(id, answers('Ann,Q2,C,'));
  await undo(id, 1);
  expect(await histories(id)).toEqual({ Ann: 'Q2C' });
  expect(await readCourseSummary(admin, id)).toMatchObject({ questions: 5, students: 1, responses: 1 });

  const other = await courseWith(QUESTIONS, answers('Ann,Q1,B,'));
  await decide(admin, other, { kind: 'mark-unnameable', options: [place('Q2B')] });
  await undo(other);
  expect(await readCourseSummary(admin, other)).toMatchObject({ questions: 5, students: 0, responses: 0 });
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
