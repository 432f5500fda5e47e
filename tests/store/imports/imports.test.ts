import { expect, test } from 'vitest';
import { demoCourse } from '@/lib/analysis/simulator/demo/course';
import { readCourse } from '@/lib/formats/read-course';
import { readResponses } from '@/lib/store/course/course-state';
import { createCourse, readCourseSummary } from '@/lib/store/course/courses';
import { read } from '@/lib/store/db/connection';
import { importUpload, listImports } from '@/lib/store/imports/imports';
import { planImport } from '@/lib/store/imports/plan';
import { decide } from '@/lib/store/labelling/decide';
import { eraseCourse } from '@/lib/store/privacy/erasure';
import { listRuns } from '@/lib/store/runs/runs';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { EXPORTS, textOf } from '@/tests/formats/exports';
import { admin, courseWith, finishWith, place, QUESTIONS, shown, upload } from '@/tests/store/fixture';
import { histories, importAs } from '@/tests/store/importing';

const plain = (...rows) => ['student,question,option', ...rows].join('\n');
const timed = (...rows) => ['student,question,option,timestamp', ...rows].join('\n');
const labels = (...rows) => ['question,option,misconception', ...rows].join('\n');

test('a course of several transactions comes back as it went in', async () => {
  const id = await courseWith();
  const demo = demoCourse();
  await importUpload(admin, id, () => ({ ...demo, notices: [], files: [] }));
  const { data, identify } = await readResponses(admin, id);
  const { students, classes, classOf, ...columns } = demo.data;
  for (const [name, column] of Object.entries(columns)) expect(data[name], name).toEqual(column);
  expect(students.map((_, s) => identify(s))).toMatchObject(
    students.map((label, s) => ({ label, className: classes[classOf[s]] })),
  );
});

test('a second upload adds to the course, in time order', async () => {
  const id = await courseWith(QUESTIONS, timed('Ann,Q2,B,2026-03-02', 'Ann,Q4,,2026-03-04'));
  await upload(id, timed('Bo,Q1,C,2026-03-01', 'Ann,Q3,A,2026-03-03', 'Ann,Q1,B,2026-03-01'));
  expect(await histories(id)).toEqual({ Ann: 'Q1B Q2B Q3A Q4-', Bo: 'Q1C' });
  expect(await readCourseSummary(admin, id)).toMatchObject({ questions: 5, students: 2, responses: 5 });
});

test.each([
  ['the same file', plain('Ann,Q1,B', 'Ann,Q2,'), plain('Ann,Q1,B', 'Ann,Q2,'), 'Q1B Q2-'],
  ['a longer export', plain('Ann,Q1,B'), plain('Ann,Q1,B', 'Ann,Q2,B', 'Ann,Q1,B'), 'Q1B Q2B Q1B'],
  ['the same with times', plain('Ann,Q1,B'), timed('Ann,Q1,B,2026-03-01'), 'Q1B'],
  ['the same without times', timed('Ann,Q1,B,2026-03-01'), plain('Ann,Q1,B'), 'Q1B'],
  ['a later attempt', timed('Ann,Q1,B,2026-03-01'), timed('Ann,Q1,B,2026-03-09'), 'Q1B Q1B'],
  [
    'the same without seconds',
    timed('Ann,Q1,B,2026-03-01 09:01:11'),
    timed('Ann,Q1,B,2026-03-01 09:01'),
    'Q1B',
  ],
  ['an answer in place of a blank', plain('Ann,Q1,'), plain('Ann,Q1,C'), 'Q1- Q1C'],
])('evidence is counted once: %s', async (_, first, second, expected) => {
  const id = await courseWith(QUESTIONS, first);
  await upload(id, second);
  expect(await histories(id)).toEqual({ Ann: expected });
});

test('without times a retake is kept whole or left out whole, as the uploader says', async () => {
  const [first, again] = [plain('Ann,Q1,B', 'Ann,Q2,B'), plain('Ann,Q1,B', 'Ann,Q2,A', 'Bo,Q1,C')];
  const id = await courseWith(QUESTIONS, first);
  await expect(upload(id, again)).rejects.toThrow('1 of the answers differ');
  await importAs(admin, id, [again], { sitting: 'same' });
  expect(await histories(id)).toEqual({ Ann: 'Q1B Q2B', Bo: 'Q1C' });

  await importAs(admin, id, [again], { sitting: 'new', date: '2026-03-09' });
  expect(await histories(id)).toEqual({ Ann: 'Q1B Q2B Q1B Q2A', Bo: 'Q1C Q1C' });
  expect([...(await readResponses(admin, id)).data.time.slice(1, 3)]).toEqual([NaN, Date.UTC(2026, 2, 9)]);
  expect(await upload(id, again)).toBeNull();
});

test('a retake under a merged name is kept whole too', async () => {
  const id = await courseWith(QUESTIONS, plain('Ann,Q1,B', 'Ann,Q2,B', 'Annie,Q1,B', 'Annie,Q2,A'));
  const [ann, annie] = await read().student.findMany({ where: { courseId: id }, orderBy: { name: 'asc' } });
  await mergeStudents(admin, id, ann.id, annie.id);
  expect(await histories(id)).toEqual({ Ann: 'Q1B Q2B Q1B Q2A' });
});

test.each(Object.keys(EXPORTS))('%s adds nothing when it comes again', async (name) => {
  const id = await courseWith(textOf(name));
  expect(await upload(id, textOf(name))).toBeNull();
});

test('students and questions are known again by whatever an earlier import called them', async () => {
  const id = await courseWith(textOf('gradescope'), textOf('google-forms'));
  await upload(id, textOf('moodle'));
  await upload(id, 'student,question,option,timestamp\n002,2+3×4,14,2026-04-01');
  const all = await histories(id);
  expect(Object.keys(all)).toEqual(['Zoë Heath', 'Ben Okoro', 'Tess Lund']);
  expect(all['Ben Okoro']).toMatch(/version B.*2\+3×420.*Work out.*2\+3×414$/);
});

test("two weeks' grids and keys are two quizzes, and a key may come later", async () => {
  const grid = (answers) => `Name,Q1,Q2\nAnn,${answers}`;
  const key = (one, two) => `question,correct_option\nQ1,${one}\nQ2,${two}`;
  const id = await courseWith(grid('A,B'), key('A', 'A'));
  await upload(id, grid('C,C'), key('B', 'C'));
  await importAs(admin, id, [grid('D,A')], { quiz: 'Week 3' });
  await upload(id, key('D', 'B'));
  const { questions } = (await readResponses(admin, id)).data;
  expect(questions.map(({ options, key }) => options[key].name).join('')).toBe('AABCDB');
  expect(questions[4].id).toBe('Week 3 Q1');
});

test('the same upload twice at once is stored once', async () => {
  const id = await courseWith(QUESTIONS);
  await Promise.all([upload(id, plain('Ann,Q1,B')), upload(id, plain('Ann,Q1,B'))]);
  expect(await histories(id)).toEqual({ Ann: 'Q1B' });
});

test('an upload with nothing new says so and leaves the run up to date; one with news outdates it', async () => {
  const files = [QUESTIONS, plain('Ann,Q1,B'), labels('Q1,B,Adds a zero')];
  const id = await courseWith(...files);
  await finishWith(id, []);
  expect(await upload(id, ...files)).toBeNull();
  expect((await listImports(admin, id))[0].notices).toContain(
    'Responses left out because the course already holds them: 1.',
  );
  expect(await listRuns(admin, id)).toMatchObject([{ status: 'finished', outOfDate: false }]);

  expect(await upload(id, plain('Bo,Q1,B'))).toBe(2);
  expect(await upload(id, plain('Cy,Q1,B'))).toBe(2);
  expect(await listRuns(admin, id)).toMatchObject([{ status: 'queued' }, { outOfDate: true }]);
});

test('a bad file stores nothing, even beside a good one', async () => {
  const id = await courseWith();
  await expect(upload(id, QUESTIONS, plain('Ann,Q1,B', ',Q2,B'))).rejects.toThrow(/file-1\.csv.*row 3/);
  expect(await readCourseSummary(admin, id)).toMatchObject({ questions: 0, responses: 0 });
  expect(await listImports(admin, id)).toEqual([]);
});

test('an import that fails at its last step leaves nothing', async () => {
  const id = await courseWith();
  const { data } = demoCourse();
  const unstorable = [{ option: -5, misconception: 'Nowhere' }];
  await expect(
    importUpload(admin, id, () => ({ data, labels: unstorable, notices: [], files: [] })),
  ).rejects.toThrow();
  expect(await read().student.count({ where: { courseId: id } })).toBe(0);
  expect(await histories(id)).toEqual({});
  expect(await listRuns(admin, id)).toEqual([]);

  await upload(id, QUESTIONS, plain('Ann,Q1,B'));
  expect(await histories(id)).toEqual({ Ann: 'Q1B' });
  expect(await read().student.count({ where: { courseId: id } })).toBe(1);
});

test('a labels file never overrides what a person decided', async () => {
  const file = labels('Q1,B,Adds a zero', 'Q2,B,Adds a zero', 'Q3,B,Adds a zero');
  const id = await courseWith(QUESTIONS, file);
  await decide(admin, id, { kind: 'reject', from: 1, options: [place('Q1B')] });
  await decide(admin, id, { kind: 'mark-unnameable', options: [place('Q2B')] });
  await upload(id, `${file}\nQ3,B,Something else\nQ4,B,Adds a zero`);
  expect(await shown(id)).toEqual({ 'Adds a zero': ['Q3B', 'Q4B'] });
  expect((await listImports(admin, id))[0].notices.join()).toContain(
    'decided otherwise about their options: 3.',
  );
});

test('a simulated course takes no further data', async () => {
  const { id } = await createCourse(admin, { name: 'Demo', simulated: true });
  await upload(id, QUESTIONS);
  await expect(upload(id, plain('Ann,Q1,B'))).rejects.toThrow('simulated');
});

test('deleting a course takes its students with it', async () => {
  const id = await courseWith(QUESTIONS, plain('Ann,Q1,B'), labels('Q1,B,Adds a zero'));
  await eraseCourse(admin, id);
  const where = { courseId: id };
  expect([await read().student.count({ where }), await read().label.count({ where })]).toEqual([0, 0]);
});

test('a file’s name is in no question’s id unless the uploader chooses it, and still finds its quiz again', async () => {
  const id = await courseWith();
  const send = (name, text, replies) =>
    importUpload(
      admin,
      id,
      (known, context) => readCourse([{ name, bytes: Buffer.from(text) }], known, context),
      replies,
    );
  const grid = (...rows) => ['Name,Q1,Q2', 'KEY,A,B', ...rows].join('\n');
  await send('Week 1.csv', grid('Ivy Marsh,A,A'));
  await send('Zephyrine May catch-up.csv', grid('Zephyrine May,B,B'), { quiz: 'A new quiz: Quiz 2' });
  const plan = await planImport(admin, id, (known, context) =>
    readCourse(
      [{ name: 'Zephyrine May catch-up.csv', bytes: Buffer.from(grid('Zephyrine May,B,B', 'Tom Reed,A,B')) }],
      known,
      context,
    ),
  );
  const ask = plan.asks.find((each) => each.id.startsWith('quiz:'));
  expect(ask.assumed).toBe('Quiz 2');
  expect(ask.choices.at(-1).label).toBe(
    'A new quiz: Zephyrine May catch-up (experts and researchers see this name)',
  );
  expect(plan.bank.questions.map((question) => question.id)).toEqual([
    'Quiz 1 Q1',
    'Quiz 1 Q2',
    'Quiz 2 Q1',
    'Quiz 2 Q2',
  ]);
});

test('two uploads whose previews offered the same new name are still two quizzes', async () => {
  const id = await courseWith();
  const reader = (text) => (known, context) =>
    readCourse([{ name: 'quiz.csv', bytes: Buffer.from(text) }], known, context);
  const readers = ['KEY,A,B\nIvy,A,A', 'KEY,C,D\nTom,C,A'].map((rows) => reader(`Name,Q1,Q2\n${rows}`));
  const previews = await Promise.all(readers.map((read) => planImport(admin, id, read)));
  for (const [i, { asks }] of previews.entries())
    await importUpload(admin, id, readers[i], Object.fromEntries(asks.map((ask) => [ask.id, ask.assumed])));
  expect(await histories(id)).toEqual({ Ivy: 'Quiz 1 Q1A Quiz 1 Q2A', Tom: 'Quiz 2 Q1C Quiz 2 Q2A' });
});
