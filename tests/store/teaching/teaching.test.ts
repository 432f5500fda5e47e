import { expect, test } from 'vitest';
import { rowsOf } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { AccessError } from '@/lib/store/accounts/access';
import { readFindings, readResponses } from '@/lib/store/course/course-state';
import { readCourseSummary } from '@/lib/store/course/courses';
import { correctKey, doubtKey, readKeyDoubts } from '@/lib/store/course/keys';
import { listImports } from '@/lib/store/imports/imports';
import { undoImport } from '@/lib/store/imports/undo';
import { decide } from '@/lib/store/labelling/decide';
import { listRuns } from '@/lib/store/runs/runs';
import { mergeStudents, readMerged, separateStudent } from '@/lib/store/teaching/merges';
import * as rosters from '@/lib/store/teaching/rosters';
import { recordLesson, removeLesson, saveVerdict } from '@/lib/store/teaching/teacher-notes';
import {
  admin,
  courseWith,
  finishWith,
  place,
  QUESTIONS,
  shown,
  upload,
  userWith,
} from '@/tests/store/fixture';
import { readTeacherNotes } from '@/tests/store/notes';

const HEADER = 'student,question,option,class,timestamp';
const LABELS = 'question,option,misconception\nQ1,B,Adds a nought\nQ2,B,Adds a nought';
const RESPONSES = `${HEADER}
Ann,Q1,B,7A,2026-03-02
Ann,Q3,A,7A,2026-03-16
Lee Ann,Q1,B,7A,2026-03-02
Lee Ann,Q2,B,7A,2026-03-09
Bo,Q1,C,7B,2026-03-02
Cy,Q1,A,7A,2026-03-02`;

/** By name, each student whom the user sees. */
async function seenBy(user, courseId) {
  const { data, identify } = await readResponses(user, courseId);
  const answer = (row) => data.questions[data.question[row]].id + 'ABC'[data.answer[row]];
  return Object.fromEntries(
    data.students.flatMap((_, s) =>
      identify(s) ? [[identify(s).label, { ...identify(s), answers: rowsOf(data, s).map(answer) }]] : [],
    ),
  );
}

async function setUp() {
  const id = await courseWith(QUESTIONS, RESPONSES, LABELS);
  const teacher = await userWith(id, ['teacher'], ['7A']);
  const { Ann: ann, 'Lee Ann': lee, Bo: bo, Cy: cy } = await seenBy(admin, id);
  return { id, teacher, ann, lee, bo, cy };
}

const verdict = ({ id }, holds) => ({ studentId: id, number: 1, holds, picked: 1, chances: 1 });
const lesson = (...students) => ({ number: 1, time: 1e12, studentIds: students.map(({ id }) => id) });

test('merged records are one student in time order, in later uploads too, until they are separated', async () => {
  const { id, teacher, ann, lee } = await setUp();
  await saveVerdict(teacher, id, verdict(lee, true));
  const { students } = await readCourseSummary(admin, id);
  await mergeStudents(teacher, id, ann.id, lee.id);
  expect((await readCourseSummary(admin, id)).students).toBe(students - 1);
  let seen = await seenBy(teacher, id);
  expect(Object.keys(seen)).toEqual(['Ann', 'Cy']);
  expect([seen.Ann.answers, seen.Cy.answers]).toEqual([['Q1B', 'Q2B', 'Q3A'], ['Q1A']]);
  expect((await readResponses(teacher, id)).data.answer).toHaveLength(5);
  expect((await readTeacherNotes(teacher, id)).verdicts).toMatchObject([{ studentId: ann.id }]);

  await upload(id, `${RESPONSES}\nLee Ann,Q4,C,7A,2026-03-23`);
  expect((await seenBy(teacher, id)).Ann.answers).toEqual(['Q1B', 'Q2B', 'Q3A', 'Q4C']);

  await separateStudent(teacher, id, lee.id);
  seen = await seenBy(teacher, id);
  expect([seen.Ann.answers, seen['Lee Ann'].answers]).toEqual([
    ['Q1B', 'Q3A'],
    ['Q1B', 'Q2B', 'Q4C'],
  ]);
});

test('a student that others were merged into can be merged in turn', async () => {
  const { id, teacher, ann, lee, cy } = await setUp();
  await mergeStudents(teacher, id, ann.id, lee.id);
  await expect(mergeStudents(teacher, id, lee.id, ann.id)).rejects.toThrow(AccessError);
  await mergeStudents(teacher, id, cy.id, ann.id);
  expect((await seenBy(teacher, id)).Cy.answers.toSorted()).toEqual(['Q1A', 'Q1B', 'Q2B', 'Q3A']);
});

test('renamings and moves outlast a longer export, but a file that gives a new class is followed', async () => {
  const { id, ann, bo, cy } = await setUp();
  await rosters.renameClass(admin, id, ann.classId, 'Set 1');
  await rosters.renameStudent(admin, id, ann.id, ' Ann  Lee ');
  await rosters.moveStudents(admin, id, [cy.id], bo.classId);
  await upload(id, `${RESPONSES}\nDee,Q1,A,7A,2026-03-02`);
  const classes = async () => Object.values(await seenBy(admin, id)).map((s) => `${s.label}: ${s.className}`);
  expect(await classes()).toEqual(['Ann Lee: Set 1', 'Lee Ann: Set 1', 'Bo: 7B', 'Cy: 7B', 'Dee: Set 1']);

  await upload(id, `${HEADER}\nCy,Q2,A,8C,2026-09-07`);
  await rosters.deleteClass(admin, id, bo.classId);
  expect((await classes()).slice(2, 4)).toEqual(['Bo: undefined', 'Cy: 8C']);
  await expect(rosters.createClass(admin, id, 'set 1')).rejects.toThrow(InputError);
});

test('a teacher reaches only their own classes and students, and an expert none', async () => {
  const { id, teacher, ann, lee, bo } = await setUp();
  const expert = await userWith(id, ['expert']);
  const calls = (user, other) => [
    () => rosters.renameClass(user, id, other.classId, 'Mine'),
    () => rosters.moveStudents(user, id, [other.id], ann.classId),
    () => rosters.moveStudents(user, id, [ann.id], other.classId),
    () => rosters.renameStudent(user, id, other.id, 'Mine'),
    () => readMerged(user, id, other.id),
    () => saveVerdict(user, id, verdict(other, true)),
    () => recordLesson(user, id, lesson(ann, other)),
    () => removeLesson(user, id, lesson(other)),
    () => mergeStudents(user, id, ann.id, other.id),
    () => separateStudent(user, id, other.id),
  ];
  const elsewhere = (await setUp()).ann;
  const refused = [
    ...calls(teacher, bo),
    ...calls(expert, lee),
    ...calls(admin, elsewhere),
    () => rosters.createClass(teacher, id, 'Mine'),
    () => rosters.deleteClass(teacher, id, ann.classId),
    () => rosters.moveStudents(teacher, id, [ann.id], null),
  ];
  for (const call of refused) await expect(call(), String(call)).rejects.toThrow(AccessError);
  for (const call of calls(teacher, lee)) await call();

  await saveVerdict(admin, id, verdict(bo, false));
  await recordLesson(admin, id, lesson(bo));
  expect(await readTeacherNotes(expert, id)).toBeUndefined();
  expect(await readTeacherNotes(teacher, id)).toMatchObject({
    verdicts: [{ studentId: lee.id, holds: true }],
    lessons: [lesson(ann)],
  });
});

test('verdicts and lessons follow an error that an expert merges into another', async () => {
  const { id, teacher, ann } = await setUp();
  await upload(id, 'question,option,misconception\nQ3,B,Multiplies by ten');
  await saveVerdict(teacher, id, verdict(ann, false));
  await recordLesson(teacher, id, lesson(ann));
  await decide(admin, id, { kind: 'merge', from: 1, to: 2, options: [place('Q1B'), place('Q2B')] });
  expect(await readTeacherNotes(teacher, id)).toMatchObject({
    verdicts: [{ number: 2 }],
    lessons: [{ number: 2 }],
  });
  await saveVerdict(teacher, id, { ...verdict(ann, null), number: 2 });
  await removeLesson(teacher, id, { ...lesson(ann), number: 2 });
  expect(await readTeacherNotes(teacher, id)).toEqual({ verdicts: [], lessons: [] });
});

test('in a course without classes a teacher has everyone, and hidden names are pseudonyms', async () => {
  const id = await courseWith(QUESTIONS, 'student,question,option\nAnn,Q1,B\nBo,Q1,C');
  const teacher = await userWith(id, ['teacher']);
  expect(Object.keys(await seenBy(teacher, id))).toEqual(['Ann', 'Bo']);
  const { identify } = await readResponses(teacher, id, { hideNames: true });
  expect(identify(0).label).toMatch(/^\w{4}-\w{4}$/);
});

test('a corrected key puts the run out of date, and a label on the new key only sleeps', async () => {
  const { id, teacher } = await setUp();
  await finishWith(id, []);
  await correctKey(teacher, id, place('Q2B'));
  expect(await shown(id)).toEqual({ 'Adds a nought': ['Q1B'] });
  expect((await listRuns(admin, id)).at(-1).outOfDate).toBe(true);
  expect((await listRuns(admin, id))[0].status).toBe('queued');
  await correctKey(teacher, id, place('Q2A'));
  expect(await shown(id)).toEqual({ 'Adds a nought': ['Q1B', 'Q2B'] });
  await expect(correctKey(admin, id, place('Q2D'))).rejects.toThrow(InputError);
});

test('a teacher can only flag the key of a question that other classes answered', async () => {
  const { id, teacher } = await setUp();
  await expect(correctKey(teacher, id, place('Q1B'))).rejects.toThrow(AccessError);
  await doubtKey(teacher, id, place('Q1B'));
  expect(await readKeyDoubts(admin, id)).toEqual([{ ...place('Q1B'), className: '7A' }]);
  await correctKey(await userWith(id, ['expert']), id, place('Q1A'));
  expect(await readKeyDoubts(admin, id)).toEqual([]);
});

test('a corrected key outlasts the old questions file', async () => {
  const { id } = await setUp();
  await correctKey(admin, id, place('Q2B'));
  await upload(id, QUESTIONS.replace('Q3,A', 'Q3,C'));
  const { bank } = await readFindings(admin, id);
  expect(bank.questions.map(({ key }) => key)).toEqual([0, 1, 2, 0, 0]);
});

test('an answer uploaded under both merged names counts once, and stays with each if they are separated', async () => {
  const { id, teacher, ann, lee } = await setUp();
  await mergeStudents(teacher, id, ann.id, lee.id);
  for (const name of ['Ann', 'Lee Ann', 'Lee Ann']) await upload(id, `student,question,option\n${name},Q5,C`);
  const fifths = async () =>
    Object.values(await seenBy(teacher, id)).map(
      ({ answers }) => answers.filter((each) => each === 'Q5C').length,
    );
  expect(await fifths()).toEqual([1, 0]);
  await separateStudent(teacher, id, lee.id);
  expect((await fifths()).toSorted()).toEqual([0, 1, 1]);
});

const classesIn = async (id) =>
  Object.values(await seenBy(admin, id)).map((s) => `${s.label} ${s.className}`);

test('separated records are back in their own classes, whatever moved the student meanwhile', async () => {
  const { id, teacher, ann, bo, cy } = await setUp();
  await rosters.moveStudents(admin, id, [cy.id], null);
  const before = await classesIn(id);
  for (const kept of [ann, cy]) {
    await mergeStudents(admin, id, kept.id, bo.id);
    await separateStudent(admin, id, bo.id);
    expect(await classesIn(id)).toEqual(before);
  }

  await mergeStudents(admin, id, ann.id, bo.id);
  await upload(id, `${HEADER}\nBo,Q2,A,8B,2026-09-07`);
  expect(await classesIn(id)).toContain('Ann 8B');
  await undoImport(admin, id, (await listImports(admin, id))[0].id);
  await separateStudent(admin, id, bo.id);
  expect(await classesIn(id)).toEqual(before);

  await mergeStudents(admin, id, ann.id, bo.id);
  await upload(id, `${HEADER}\nBo,Q2,A,8B,2026-09-07`);
  await separateStudent(admin, id, bo.id);
  expect(await classesIn(id)).toEqual(before.with(2, 'Bo 8B'));
  expect(Object.keys(await seenBy(teacher, id))).toEqual(['Ann', 'Lee Ann']);
});

test('a borrowed class goes with its lender, through two merges or an undo', async () => {
  const { id, ann, bo, cy } = await setUp();
  await rosters.moveStudents(admin, id, [ann.id, cy.id], null);
  const before = await classesIn(id);
  await mergeStudents(admin, id, ann.id, bo.id);
  await mergeStudents(admin, id, cy.id, ann.id);
  await separateStudent(admin, id, bo.id);
  await separateStudent(admin, id, ann.id);
  expect(await classesIn(id)).toEqual(before);

  await upload(id, `${HEADER}\nDi,Q2,A,8B,2026-09-07`);
  await mergeStudents(admin, id, cy.id, (await seenBy(admin, id)).Di.id);
  await undoImport(admin, id, (await listImports(admin, id))[0].id);
  expect(await classesIn(id)).toEqual(before);
});

test('a class keeps its teacher when its import is undone and made again', async () => {
  const id = await courseWith(QUESTIONS, RESPONSES);
  const teacher = await userWith(id, ['teacher'], ['7B']);
  await undoImport(admin, id, (await listImports(admin, id))[0].id);
  await upload(id, QUESTIONS, RESPONSES);
  expect(Object.keys(await seenBy(teacher, id))).toEqual(['Bo']);
});

test('a separated record takes along those that were merged into it', async () => {
  const { id, ann, lee, cy } = await setUp();
  await mergeStudents(admin, id, ann.id, lee.id);
  const before = await seenBy(admin, id);
  await mergeStudents(admin, id, cy.id, ann.id);
  await separateStudent(admin, id, ann.id);
  expect(await seenBy(admin, id)).toEqual(before);
});

test('notes that were taken back or replaced while merged hold again once separated', async () => {
  const { id, ann, bo } = await setUp();
  await saveVerdict(admin, id, verdict(bo, false));
  await recordLesson(admin, id, lesson(bo));
  const before = await readTeacherNotes(admin, id);
  await mergeStudents(admin, id, ann.id, bo.id);
  await saveVerdict(admin, id, verdict(ann, true));
  expect((await readTeacherNotes(admin, id)).verdicts).toMatchObject([{ studentId: ann.id, holds: true }]);
  await saveVerdict(admin, id, verdict(ann, null));
  await removeLesson(admin, id, lesson(ann));
  expect(await readTeacherNotes(admin, id)).toEqual({ verdicts: [], lessons: [] });
  await separateStudent(admin, id, bo.id);
  expect(await readTeacherNotes(admin, id)).toEqual(before);
});

test('no teacher sees more once the last class is gone, by deletion or by undo', async () => {
  const { id, teacher, ann, bo } = await setUp();
  for (const { classId } of [ann, bo]) await rosters.deleteClass(admin, id, classId);
  expect(await seenBy(teacher, id)).toEqual({});
  await expect(saveVerdict(teacher, id, verdict(bo, true))).rejects.toThrow(AccessError);

  const other = await courseWith(QUESTIONS, 'student,question,option\nAnn,Q1,B\nBo,Q1,C');
  await upload(other, `${HEADER}\nAnn,Q2,B,7A,2026-03-02`);
  const hers = await userWith(other, ['teacher'], ['7A']);
  await undoImport(admin, other, (await listImports(admin, other))[0].id);
  expect(await seenBy(hers, other)).toEqual({});
});
