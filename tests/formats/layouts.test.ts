import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Unanswered } from '@/lib/data/import-prompts';
import { readCourse } from '@/lib/formats/read-course';
import { timestampOf } from '@/lib/formats/tables/dates';
import { questionsCsv, responsesCsv } from '@/lib/formats/writers/write';
import { EXPORTS, textOf } from './exports';
import { promptsOf, file, historiesOf, keysOf, labelsOf, read, replying } from './helpers';

test.each(Object.entries(EXPORTS))('reads %s', (name, { layout, responses, keys, notices = [] }) => {
  const course = readCourse([file(textOf(name), `${name}.csv`)]);
  expect(course.files[0].layout).toBe(layout);
  expect(historiesOf(course)).toEqual(responses);
  expect(keysOf(course)).toEqual(keys);
  expect(course.notices).toEqual(notices.map((notice) => expect.stringMatching(notice)));
  expect(course.notices.join()).not.toMatch(/Zoë|Okoro|Lund/);
});

test.each(Object.keys(EXPORTS))('what is written of %s reads back the same', (name) => {
  const course = read(textOf(name));
  const again = read([...responsesCsv(course.data)].join(''), questionsCsv(course.data));
  expect([historiesOf(again), keysOf(again)]).toEqual([historiesOf(course), keysOf(course)]);
});

test('Moodle and Kahoot list the options that nobody chose', () => {
  const names = (name) => read(textOf(name)).data.questions[0].options.map(({ text }) => text);
  expect([names('moodle'), names('kahoot')]).toEqual([
    ['-3', '3', '7'],
    ['1,000', '10,000', '100'],
  ]);
});

test("Moodle's default report has no key, and one with keys alone cannot tell random questions apart", () => {
  const lead = 'Surname,First name,State,Grade/2.00';
  const plain = read(`${lead},Response 1\nHeath,Zoë,Finished,1,14\nOkoro,Ben,Finished,0,20`);
  expect([historiesOf(plain), keysOf(plain)]).toEqual([
    { 'Zoë Heath': 'Q1=14', 'Ben Okoro': 'Q1=20' },
    [undefined],
  ]);
  expect(plain.notices[0]).toContain('Tick "question text"');
  const random = read(
    `${lead},Response 1,Right answer 1,Response 2,Right answer 2\nHeath,Zoë,Finished,1,14,14,8,8\nOkoro,Ben,Finished,0,20,14,8,9`,
  );
  expect(historiesOf(random)['Ben Okoro']).toBe('Q1=20');
});

test('Canvas leaves out a question whose options export empty', () => {
  const text = 'name,id,1: Which graph?,1.0,2: 2+2,1.0,score\nZoë,1,,1.0,4,1.0,2\nBen,2,,0.0,5,0.0,0';
  expect(historiesOf(read(text))).toEqual({ 1: '2+2=4', 2: '2+2=5' });
});

test.each([
  [
    'Surname,First name,State,Grade/2.00,Q. 1 /1.00,Q. 2 /1.00\nHeath,Zoë,Finished,1,1.00,0.00',
    /Moodle's Grades.*Responses/,
  ],
  [
    'Quiz Name,Class,ZipGrade ID,First Name,Num Correct,Q1,Q2\nForces,9B,1,Zoë,1,1,0',
    /ZipGrade.*Full Format/,
  ],
  [
    'Question Id,Question Title,Answered Student Count,Variance\n1,x,3,0.2',
    /Item Analysis.*Student Analysis/,
  ],
  [
    'Name,SID,Total Score,Max Points,Status,1: Question 1 (1.0 pts)\nZoë,1,1,1,Graded,1',
    /Gradescope.*Download Responses/,
  ],
  ['Name,Q1,Q2\nZoë,1,0\nBen,0,2', /a table of points.*option each student chose/],
])('a report of scores is told what to download: %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

const GRID = 'Student,Q1,Q2\nZoë,A,B\nBen,C,B';

test.each([
  'question,correct_option\nQ1,C\nQ2,B',
  'Question,Answer\n1,c\n2,b',
  'Q1,Q2\nC,B',
  'Student,Q1,Q2\nKEY,C,B',
  'question,correct_option,option_A,option_B,option_C\nQ1,C,x,y,z\nQ2,B,u,v,w',
])('a grid takes its key from another file: %j', (key) => {
  const course = read(GRID, key);
  expect([keysOf(course), promptsOf(course)]).toEqual([['C', 'B'], []]);
  expect(Object.values(historiesOf(course)).map((history) => history.replaceAll('Q', ''))).toEqual([
    '1=A | 2=B',
    '1=C | 2=B',
  ]);
});

test('each version of a grid has its own key, and a student without a version is refused', () => {
  const text = 'Name,Version,Q1\nKEY,A,B\nKEY,B,C\nZoë,A,C\nBen,b,C';
  expect(historiesOf(read(text))).toEqual({ Zoë: 'Q1 (version A)=C', Ben: 'Q1 (version B)=C' });
  expect(keysOf(read(text))).toEqual(['B', 'C']);
  expect(() => read(`${text}\nTess,,A`)).toThrow('some students have none');
});

test('a key is asked for where points cannot give it, and a conflict is never settled silently', () => {
  const form = (...rows) =>
    ['Timestamp,Name,2+2,2+2 [Score],2+2 [Feedback]', ...rows.map((row) => `,${row},`)].join('\n');
  const unearned = form('Zoë,5,0 / 1', 'Ben,22,0 / 1');
  expect([keysOf(read(unearned)), keysOf(replying({ key: '4' }, unearned))]).toEqual([[undefined], ['4']]);

  const regraded = form('Zoë,4,1 / 1', 'Ben,5,1 / 1');
  expect(keysOf(read(regraded))).toEqual([undefined]);
  expect(read(regraded).asks.at(-1)).toMatchObject({
    weight: 'needed',
    text: expect.stringContaining('"4" and "5"'),
  });
  expect(keysOf(replying({ key: '4' }, regraded))).toEqual(['4']);
});

test('an unknown table waits to be told its columns', () => {
  const text = 'Who,What,Picked,Wanted\ns,Q1,A,B\nt,Q1,B,B';
  expect(() => read(text)).toThrow(Unanswered);
  const columns = {
    'student-column': 'who',
    'question-column': '#2',
    'option-column': 'Picked',
    'correct_option-column': 'Wanted',
  };
  const course = replying(columns, text);
  expect([historiesOf(course), keysOf(course)]).toEqual([{ s: 'Q1=A', t: 'Q1=B' }, ['B']]);
  expect(Object.keys(course.remembered)).toHaveLength(4);
  expect(() => replying({ ...columns, 'option-column': 'What' }, text)).toThrow('each a different one');

  const wide = replying(
    { 'student-column': 'Kid', 'question-column': 'each' },
    'Capital,Kid\nRome,Zoë\nParis,Ben',
  );
  expect(historiesOf(wide)).toEqual({ Zoë: 'Capital=Rome', Ben: 'Capital=Paris' });
});

test("Eedi's metadata gives times, classes, subjects and names", () => {
  const course = read(
    textOf('eedi-2020'),
    'AnswerId,DateAnswered,Confidence,GroupId,QuizId,SchemeOfWorkId\n2.0,2019-09-30 21:38:00.000,,5,1,\n1,2019-09-29 08:00:00.000,75,5,1,\n3,2019-10-01 10:00:00.000,,6,1,',
    'QuestionId,SubjectId\n9001,"[1, 2, 3]"\n9002,"[1, 4]"',
    'SubjectId,Name,ParentId,Level\n1,Maths,NULL,0\n2,Number,1,1\n3,Order,2,2\n4,Shape,1,1',
  );
  const { data } = course;
  expect([historiesOf(course)[70], timestampOf(data.time[0]), data.classes]).toEqual([
    '9002=B | 9001=C',
    '2019-09-29T08:00:00Z',
    ['5', '6'],
  ]);
  expect(data.questions.map(({ subjects }) => subjects)).toEqual([['Order'], ['Shape']]);
  expect(
    labelsOf(read(textOf('eedi-2024'), 'MisconceptionId,MisconceptionName\n9000,Left to right')),
  ).toEqual(['9001 A Left to right']);
});

test('a question of the tutor logs has all its skills', () => {
  const subjects = (name) => read(textOf(name)).data.questions[0].subjects;
  expect([subjects('assistments'), subjects('kdd-cup')]).toEqual([
    ['Fractions', 'Ratio'],
    ['Divide', 'Isolate x'],
  ]);
  expect(replying({ scaffolding: 'leave-out' }, textOf('assistments')).data.students).toEqual(['70']);
});

test('a reply settles whether the day or the month is first', () => {
  const text = 'student,question,option,timestamp\ns,Q1,A,03/04/2026\ns,Q1,B,04/03/2026';
  expect(historiesOf(replying({ dates: 'day-first' }, text))).toEqual({ s: 'Q1=B | Q1=A' });
  expect(historiesOf(replying({ dates: 'month-first' }, text))).toEqual({ s: 'Q1=A | Q1=B' });
});

test('Google Forms reads the same without its feedback columns, and names a column that has no points', () => {
  const rows = Papa.parse(textOf('google-forms').trim()).data;
  const kept = rows.map((row, r) => [
    ...row.filter((_, at) => !rows[0][at].endsWith('[Feedback]')),
    r ? 'x' : 'Seen',
  ]);
  const [course, whole] = [read(Papa.unparse(kept)), read(textOf('google-forms'))];
  expect([historiesOf(course), keysOf(course)]).toEqual([historiesOf(whole), keysOf(whole)]);
  expect(course.notices.join()).toContain('"Seen": it has no column of points');
});

test('Canvas keeps a question whose column of points is gone, without a key', () => {
  const course = read('name,id,1: 1+1,2: 2+2,1.0,score\nZoë,1,3,4,1.0,1\nBen,2,2,5,0.0,1');
  expect([historiesOf(course), keysOf(course)]).toEqual([
    { 1: '1+1=3 | 2+2=4', 2: '1+1=2 | 2+2=5' },
    [undefined, '4'],
  ]);
});
