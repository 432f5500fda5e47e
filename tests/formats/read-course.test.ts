import { describe, expect, test } from 'vitest';
import { NONE } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { readCourse, readReference } from '@/lib/formats/read-course';
import { answering, answersOf, file, keysOf, labelsOf, read, responsesOf } from './helpers';

const QUESTIONS = `question,correct_option,subjects,text,option_A,option_B,option_C
Q1,B,Order| Integers ,2+3×4,20,14,-3
Q2,a,,"Half of 1,000",500,50,2000`;
const RESPONSES = 'student,question,option,class\n007,Q2,C,9B\n7,Q1,A,\n007,Q1,,9B';
const LABELS = 'question,option,misconception\nQ1,A,Left to right\nQ1,a,Left  to right\nQ2,C,Doubles\nQ2,B,';

describe('a course', () => {
  test('is read from its three files, whatever their order', () => {
    const files = [file(LABELS, 'a'), file(RESPONSES, 'b'), file(QUESTIONS, 'c')];
    const course = readCourse(files);
    expect(course.data.questions[0]).toEqual({
      id: 'Q1',
      key: 1,
      subjects: ['Order', 'Integers'],
      text: '2+3×4',
      options: [
        { name: 'A', text: '20' },
        { name: 'B', text: '14' },
        { name: 'C', text: '-3' },
      ],
    });
    expect(responsesOf(course)).toEqual(['007 Q2 C', '007 Q1 blank', '7 Q1 A']);
    expect([course.data.classes, [...course.data.classOf]]).toEqual([['9B'], [0, NONE]]);
    expect(labelsOf(course)).toEqual(['Q1 A Left to right', 'Q2 C Doubles']);
    expect(course.files.map(({ name, kind, rows }) => [name, kind, rows])).toEqual([
      ['c', 'questions', 2],
      ['b', 'responses', 3],
      ['a', 'labels', 4],
    ]);
    expect(course.notices).toEqual([]);
    expect(readCourse(files.toReversed())).toEqual(course);
  });

  test('may be a bank with no responses', () => {
    const { data, labels } = read(QUESTIONS, LABELS);
    expect([data.students, [...data.historyStart], labels.length]).toEqual([[], [0], 2]);
  });

  test('may hold correctness only', () => {
    const course = read('student,question,correct,subjects\ns,1,1,x|y\ns,2,FALSE,y\ns,1,,z');
    expect(answersOf(course)).toEqual(['right', 'wrong', 'blank']);
    expect(course.data.questions.map(({ subjects }) => subjects)).toEqual([['x', 'y', 'z'], ['y']]);
    expect(course.notices).toEqual([]);
  });

  test('counts a file given twice once', () => {
    expect(responsesOf(read(RESPONSES, RESPONSES))).toHaveLength(3);
  });

  test('puts a student who changed class in the latest', () => {
    const { data, notices } = read('student,question,option,order,class\ns,Q1,A,2,new\ns,Q2,A,1,old');
    expect(data.classes[data.classOf[0]]).toBe('new');
    expect(notices).toContainEqual(expect.stringContaining('several classes'));
  });

  test('takes an order written with an exponent', () => {
    const course = read('student,question,option,order\ns,Q1,C,100001\ns,Q1,B,1e+05\ns,Q1,A,99999');
    expect(answersOf(course)).toEqual(['A', 'B', 'C']);
  });

  test('names the columns that it did not use', () => {
    expect(read('student,question,option,tmestamp\ns,Q1,A,5').notices[0]).toContain('"tmestamp"');
  });
});

describe('keys', () => {
  test.each([
    ['No key', [answering('A')]],
    ['No key', ['question,correct_option\nQ1,']],
    ['Conflicting keys', ['question,correct_option\nQ1,A\nQ1,B']],
    ['Conflicting keys', ['question,correct_option\nQ1,A|C']],
    ['Conflicting keys', ['student,question,option,correct\ns,Q1,A,1\nt,Q1,B,1']],
    ['Conflicting keys', ['student,question,option,correct_option\ns,Q1,A,A\nt,Q1,B,B']],
    ['Conflicting keys', ['question,correct_option\nQ1,A', 'student,question,option,correct\ns,Q1,A,0']],
  ])('%s: %j', (notice, texts) => {
    const { data, notices } = read(...texts);
    expect(data.questions[0].key).toBe(NONE);
    expect(notices).toEqual([expect.stringContaining(`${notice} for 1 question ("Q1")`)]);
  });

  test('are inferred from marks beside the options', () => {
    const course = read('student,question,option,correct\ns,Q1,A,0\nt,Q1,B,1\nu,Q1,,0');
    expect([keysOf(course), answersOf(course)]).toEqual([['B'], ['A', 'B', 'blank']]);
  });
});

describe('a known bank', () => {
  const known = () => read(QUESTIONS).data.questions;

  test('is updated and appended to, in a copy', () => {
    const bank = known();
    const upload = [
      file('question,correct_option,text\nQ0,A,\nQ1,C,Reworded', 'q'),
      file(answering('D'), 'r'),
    ];
    const course = readCourse(upload, bank);
    expect(bank).toEqual(known());
    expect(course.data.questions.map(({ id }) => id)).toEqual(['Q1', 'Q2', 'Q0']);
    expect(course.data.questions[0]).toEqual({
      ...bank[0],
      key: 2,
      text: 'Reworded',
      options: [...bank[0].options, { name: 'D' }],
    });
    expect(course.notices.join()).toMatch(/added 1 option.*Changed the key/);
  });

  test('keeps its positions when an earlier letter turns up', () => {
    const bank = [{ id: 'Q1', key: 0, subjects: [], options: [{ name: 'C' }] }];
    const { data } = readCourse([file(answering('B', 'A'))], bank);
    expect(data.questions[0].options.map(({ name }) => name)).toEqual(['C', 'A', 'B']);
  });

  test('keeps its key against marks in responses', () => {
    const course = readCourse([file('student,question,option,correct\ns,Q1,A,1')], known());
    expect([keysOf(course)[0], course.notices.length]).toEqual(['B', 1]);
  });

  test('takes labels alone', () => {
    expect(labelsOf(readCourse([file(LABELS)], known()))).toEqual(['Q1 A Left to right', 'Q2 C Doubles']);
  });

  test('gains the key of options that it knew only by their text', () => {
    const first = read(answering('20', '14'));
    const [{ options, key }] = readCourse([file(QUESTIONS)], first.data.questions).data.questions;
    expect([options.map(({ text }) => text), key]).toEqual([['14', '20', '-3'], 0]);
    expect(options.map(({ name }) => name)).toEqual(['B', 'A', 'C']);
  });

  test('matches those texts as loosely as when the files come together', () => {
    const questions = 'question,correct_option,option_A,option_B\nQ1,B,Rome,Paris';
    const { data } = readCourse([file(questions)], read(answering('paris')).data.questions);
    expect(data.questions[0]).toMatchObject({ key: 0, options: [{ text: 'Paris' }, { text: 'Rome' }] });
  });

  test('refuses options that leave out an answer known by its text', () => {
    const bank = read(answering('20', 'fourteen')).data.questions;
    expect(() => readCourse([file(QUESTIONS)], bank)).toThrow(/row 2: the earlier answer "fourteen"/);
  });

  test('keeps counting options from 1 when their texts turn out to be small numbers', () => {
    const questions = 'question,correct_option,option_A,option_B,option_C\nQ1,A,2,1,7';
    const { data } = readCourse([file(questions)], read(answering('1', '2')).data.questions);
    expect(data.questions[0].options.map(({ name, text }) => `${name}: ${text}`)).toEqual([
      '1: 2',
      '2: 1',
      '3: 7',
    ]);
    expect(data.questions[0].key).toBe(0);
  });
});

describe('labels', () => {
  test('for what the course lacks are left out, and one on a key is kept', () => {
    const course = read(QUESTIONS, 'question,option,misconception\nQ9,A,x\nQ1,E,x\nQ1,B,x');
    expect(labelsOf(course)).toEqual(['Q1 B x']);
    expect(course.notices.join()).toMatch(/left out 2 labels.*Kept 1 label/);
  });

  test('for scoring add nothing to the bank', () => {
    const { data } = read('question,correct_option\nQ1,B\nQ2,B');
    const before = structuredClone(data);
    const { labels, notices } = readReference(file('question,option,misconception\nQ1,D,x\nQ2,A,y'), data);
    expect(labels).toEqual([{ option: 2, misconception: 'y' }]);
    expect(notices).toEqual([expect.stringContaining('left out 1 label')]);
    expect(data).toEqual(before);
  });
});

test.each(
  [
    ['', /^1.csv: the file is empty/],
    [Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0x9d, 0x81, 0, 1, 2]), /^1.csv: this is not a text file/],
    ['name,score\nx,1', /^1.csv, row 1: the columns "name", "score" fit no known layout/],
    ['student,misconception,holds,opportunities', /truth.csv/],
    ['question,option,cluster,status,confidence', /clusters.csv/],
    ['question,option,rank,misconception,probability', /suggestions.csv/],
    ['student,misconception,probability,picked,chances', /diagnoses.csv/],
    ['student,question,option,Option', /row 1: two columns/],
    ['Title\n\nstudent,question,option\ns,Q1,A\n\n,Q1,A', /row 6: student is empty/],
    ['student,question,option\ns,Q1,A,B', /row 2: it has 4 cells/],
    ['student,question,option\ns,Q1,A\ns,"Q2,A\ns,Q3,A', /row 3: a quotation mark/],
    ['student,question,option,order\ns,Q1,A,first', /row 2: order "first" is not a number/],
    ['student,question,correct\ns,Q1,0.5', /row 2: correct "0.5" is not 1 or 0/],
    ['question,correct_option,text\nQ1,A,one\nQ1,A,two', /row 3: question "Q1" is also in row 2/],
    [`student,question,option\n${'s'.repeat(1001)},Q1,A`, /row 2: student "s+…" is longer than 1,000/],
    [`student,question,option\ns,Q1,"${'x'.repeat(2e6)}`, /row 2: it is longer than 1,000,000/],
    [`student,question,option${',x'.repeat(2000)}`, /more than 2,000 columns/],
  ].map(([text, message]) => ({ text, message })),
)('refuses with $message', ({ text, message }) => {
  expect(() => read(text)).toThrow(InputError);
  expect(() => read(text)).toThrow(message);
});
