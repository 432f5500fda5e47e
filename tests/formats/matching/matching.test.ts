import { describe, expect, test } from 'vitest';
import { textOf } from '@/tests/formats/exports';
import { promptsOf, historiesOf, keysOf, read, replying } from '@/tests/formats/helpers';

const idsOf = ({ data }) => data.questions.map(({ id }) => id);

/** A form of one question, with a row of "name,answer,points" per student. */
const form = (title, ...rows) =>
  [`Timestamp,Name,${title},${title} [Score],${title} [Feedback]`, ...rows.map((row) => `,${row} / 1,`)].join(
    '\n',
  );

/** A grid whose question is told apart by its words. */
const sat = (question, lead, ...students) =>
  [
    `${lead},What is ${question}?,What is ${question} again?`,
    ...students.map((student) => `${student},A,B`),
  ].join('\n');

describe('students', () => {
  test.each([
    ['case and order', 'Name', 'Zoë Heath', 'Name', '"HEATH,  zoë"'],
    ['an email', 'Name,Email', 'Zoë Heath,zoe@example.org', 'Name,Email', 'Zo,Zoe@Example.org'],
    ['an id, with a slip in the name', 'Name,ID', 'Zoë Heath,4', 'Name,ID', 'Zoe Heath,4'],
    ['an id in another class', 'Name,ID,Class', 'Zoë Heath,4,9A', 'Name,ID,Class', 'Zoë Heath,4,9B'],
    ['a name beside an id', 'First name,Surname,ID', 'Zoë,Heath,4', 'Name', 'Zoë Heath'],
  ])('are matched by %s', (_, lead, one, otherLead, other) => {
    const course = read(sat('x', lead, one), sat('y', otherLead, other));
    expect([course.data.students.length, promptsOf(course)]).toEqual([1, []]);
  });

  test.each([
    ['a slip', 'Name', 'Zoë Heath', 'Zoe Haeth'],
    ['a short form', 'Name', 'Zoë Heath', 'Zoë H'],
    ['one name in two classes', 'Name,Class', 'Sam Reed,9A', 'Sam Reed,9B'],
    ['one name with two ids', 'Name,ID', 'Sam Reed,4', 'Sam Reed,5'],
    ['one id with two names', 'Name,ID', 'Sam Reed,4', 'Zoë Heath,4'],
    ['one number in two classes', 'ID,Class', '4,9A', '4,9B'],
  ])('stay apart until asked about %s', (_, lead, one, other) => {
    const texts = [sat('x', lead, one), sat('y', lead, other)];
    expect([new Set(read(...texts).data.students).size, promptsOf(read(...texts))]).toEqual([2, ['match']]);
    expect(replying({ match: 'same' }, ...texts).data.students).toHaveLength(1);
  });

  test('of one name are doubted where the rest of the class is another', () => {
    const course = read(sat('x', 'Name', 'Sam', 'Zoë', 'Ben'), sat('y', 'Name', 'Sam', 'Tess', 'Arjun'));
    expect([course.data.students.length, promptsOf(course)]).toEqual([6, ['match']]);
  });

  test('keep the reply about them when the assumed class is confirmed, and not when another is chosen', () => {
    const texts = [
      sat('x', 'Name,Class', 'Leo Wood,8A', 'Ava Fox,8A', 'Mia Shaw,8A', 'Kofi Reid,8B'),
      sat('y', 'Name', 'Leo Woood', 'Ava Fox', 'Mia Shaw'),
    ];
    const matchOf = ({ asks }) => asks.find(({ id }) => id.startsWith('match:'));
    const same = { [matchOf(read(...texts)).id]: 'same' };
    const confirmed = replying({ ...same, class: '8A' }, ...texts);
    expect([confirmed.data.students.length, matchOf(confirmed).reply]).toEqual([4, 'same']);
    expect(replying({ ...same, class: '8B' }, ...texts).data.students).toContain('Leo Woood');
  });

  test('stay apart from a namesake if the user says so, also when the file is put in the namesake’s class', () => {
    const texts = [
      sat('x', 'Name,Class', 'Sam Reed,8A', 'Ava Fox,8A', 'Mia Shaw,8A'),
      sat('y', 'Name', 'Sam Reed', 'Tess Hill', 'Kofi Reid'),
    ];
    const { id } = read(...texts).asks.find(({ id }) => id.startsWith('match:'));
    const sizes = ['new', 'same'].map(
      (reply) => replying({ [id]: reply, class: '8A' }, ...texts).data.students.length,
    );
    expect(sizes).toEqual([6, 5]);
  });

  test('with numbers are not slips of each other', () => {
    expect(promptsOf(read(sat('x', 'Name', 'Player 01'), sat('y', 'Name', 'Player 02')))).toEqual([]);
  });

  test('twice in one file are asked about', () => {
    const text = 'Name,Q1\nSam,A\nSam,B';
    expect(historiesOf(read(text))).toEqual({ Sam: 'Q1=A', 'Sam (2)': 'Q1=B' });
    expect(historiesOf(replying({ twice: 'one' }, text))).toEqual({ Sam: 'Q1=A | Q1=B' });
  });

  test('keep every answer of two attempts on one day', () => {
    const text = 'ID,Date,Attempt,Q1,Q2\n4,2026-03-02,2,A,C\n4,2026-03-02,1,A,B';
    expect(historiesOf(read(text))).toEqual({ 4: 'Q1=A | Q2=B | Q1=A | Q2=C' });
  });

  test('without names are each their own, and are known again in a later export', () => {
    const first =
      'Timestamp,2+2,2+2 [Score],2+2 [Feedback]\n2026-03-02 09:00,4,1 / 1,\n2026-03-02 09:01,4,1 / 1,';
    const { data } = read(first, `${first}\n2026-03-02 09:02,5,0 / 1,`);
    expect([data.students.length, data.answer.length]).toEqual([3, 3]);
  });
});

describe('worded questions', () => {
  test('are one across tools, classes and orders of options', () => {
    const course = read(textOf('google-forms'), textOf('kahoot'), textOf('blackboard'));
    const shared = course.data.questions.filter(({ text }) => text === '2+3×4');
    expect(shared.map(({ options }) => options.map(({ name }) => name))).toEqual([['9', '14', '20', '24']]);
  });

  test('with the same words but other options are two', () => {
    const course = read(
      form('Which is larger?', 'Zoë,9,1', 'Ben,2,0'),
      form('Which is larger?', 'Zoë,0.5,1', 'Ben,0.45,0'),
    );
    expect([keysOf(course), promptsOf(course)]).toEqual([['9', '0.5'], []]);
  });

  test.each([
    ['another key', form('Which graph is steeper?', 'Tess,Red,0', 'Arjun,Blue,1')],
    ['a slip in the words', form('Which grpah is steeper?', 'Tess,Red,1', 'Arjun,Blue,0')],
  ])('with %s are asked about', (_, other) => {
    const texts = [form('Which graph is steeper?', 'Zoë,Red,1', 'Ben,Blue,0'), other];
    expect([idsOf(read(...texts)).length, promptsOf(read(...texts))]).toEqual([2, ['question-match']]);
    expect(idsOf(replying({ 'question-match': 'same' }, ...texts))).toHaveLength(1);
  });

  test('that differ in a figure, or past the end of their id, are two', () => {
    const start = 'A long story about a train that leaves the station rather early and then goes ';
    for (const titles of [
      ['What is 2+2?', 'What is 2×2?'],
      [`${start}north`, `${start}round in circles`],
    ]) {
      const course = read(...titles.map((title) => form(title, 'Zoë,4,1')));
      expect([idsOf(course).length, promptsOf(course)]).toEqual([2, []]);
    }
  });

  test('keep answers apart that differ only in case', () => {
    expect(historiesOf(read(form('Cobalt is', 'Zoë,Co,1', 'Ben,CO,0')))).toEqual({
      Zoë: 'Cobalt is=Co',
      Ben: 'Cobalt is=CO',
    });
  });
});

describe('numbered questions', () => {
  const quiz = (key, ...students) =>
    ['ID,Q1,Q2,Q3,Q4,Q5', `KEY,${[...key]}`, ...students.map((row) => `${row[0]},${[...row.slice(1)]}`)].join(
      '\n',
    );

  test('of two quizzes are never mixed, and those of one quiz in two classes are', () => {
    expect(keysOf(read(quiz('ABCDA', '1AAAAA'), quiz('BBADC', '1AAAAA'))).join('')).toBe('ABCDABBADC');
    expect(idsOf(read(quiz('ABCDA', '1AAAAA'), quiz('ABCDA', '2AAAAA')))).toHaveLength(5);
  });

  test('without keys are asked about', () => {
    const texts = ['ID,Q1,Q2\n1,A,B', 'ID,Q1,Q2\n2,C,C'];
    expect([idsOf(read(...texts)), promptsOf(read(...texts))]).toEqual([
      ['Q1', 'Q2', '2 Q1', '2 Q2'],
      ['quiz'],
    ]);
    expect(idsOf(replying({ quiz: '-' }, ...texts))).toEqual(['Q1', 'Q2']);
  });

  test('show a key that one file has corrected', () => {
    const course = read(quiz('ABCDA', '1AAAAA'), quiz('ABCDB', '2AAAAA'));
    expect([keysOf(course), promptsOf(course)]).toEqual([
      ['A', 'B', 'C', 'D', undefined],
      ['quiz', 'key'],
    ]);
  });

  test('in a later export count once, and in a retake count whole', () => {
    const first = quiz('ABCDA', '1AAAAA');
    expect(read(first, quiz('ABCDA', '1AAAAA', '2BBBBB')).data.answer).toHaveLength(10);
    const retake = quiz('ABCDA', '1ABAAA');
    expect([read(first, retake).data.answer.length, promptsOf(read(first, retake))]).toEqual([
      10,
      ['quiz', 'sitting'],
    ]);
    expect(replying({ sitting: 'same' }, first, retake).data.answer).toHaveLength(5);
  });
});
