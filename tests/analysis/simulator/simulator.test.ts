import { describe, expect, test } from 'vitest';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { isWrong } from '@/lib/data/dataset';

const mean = (values) => values.reduce((sum, value) => sum + +value, 0) / values.length;
const variance = (values) => mean(values.map((value) => value ** 2)) - mean(values) ** 2;

/** Everyone answers everything once, so that each student is a sheet of answers by question. */
function sheetsOf(settings) {
  const course = simulate({ students: 1400, questions: 40, subjects: 2, errorsPerSubject: 0, ...settings });
  const { data } = course;
  const sheets = data.students.map((_, s) => {
    const sheet = [];
    for (let row = data.historyStart[s]; row < data.historyStart[s + 1]; row++)
      sheet[data.question[row]] = data.answer[row];
    return sheet;
  });
  const score = (sheet, subject) =>
    mean(
      data.questions.flatMap(({ key, subjects }, q) =>
        subjects[0] === `topic ${subject}` ? [sheet[q] === key] : [],
      ),
    );
  const classes = data.classes.map((_, c) => sheets.filter((_, s) => data.classOf[s] === c));
  return { ...course, sheets, classes, score };
}

test('a seed fixes the course', () => {
  const course = (seed) => simulate({ students: 30, seed });
  expect(course(5)).toEqual(course(5));
  expect(course(6).data.answer).not.toEqual(course(5).data.answer);
});

test('has the size that was asked for, in time order', () => {
  const { data } = simulate({
    students: 50,
    questions: 23,
    responsesPerStudent: 57,
    classSize: 20,
    sharedStems: 0.5,
  });
  expect([data.students.length, data.questions.length, data.answer.length, data.classes.length]).toEqual([
    50, 23, 2850, 3,
  ]);
  const times = [...data.time.subarray(0, 57)];
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(simulate({ students: 3, classSize: 0 }).data.classes).toEqual([]);
});

test.each([
  [{ students: 2_000_000 }, /160,000,000 responses/],
  [{ students: 1.5 }, /--students must be a whole number/],
  [{ copiers: NaN }, /--copiers must be a number from 0/],
])('refuses %j', (settings, message) => {
  expect(() => simulate(settings)).toThrow(message);
});

describe('planted errors', () => {
  const { data, labels, truth, sheets } = sheetsOf({ errorsPerSubject: 4, twoOptionErrors: 0 });
  const shareOf = ({ student, misconception }) =>
    mean(
      labels
        .filter((label) => label.misconception === misconception)
        .map(({ option }) => sheets[student][data.questionOf[option]] === option % 4),
    );

  test('lie on some of the wrong options, or on none if none is asked for', () => {
    expect(labels.every(({ option }) => isWrong(data, option))).toBe(true);
    expect(labels.length / 120).toBeCloseTo(0.7, 0.6);
    expect(sheetsOf({ students: 5 })).toMatchObject({ labels: [], truth: { holdings: [] } });
  });

  test('are picked by their holders, who are the weaker students', () => {
    const [holders, others] = [true, false].map((holds) =>
      truth.holdings.filter((each) => each.holds === holds),
    );
    expect(mean(holders.map(shareOf)) - mean(others.map(shareOf))).toBeGreaterThan(0.3);
    expect(mean(holders.map(({ student }) => truth.ability[student]))).toBeLessThan(-0.4);
  });

  test('are shed over time', () => {
    const held = (responsesPerStudent) =>
      mean(
        simulate({ students: 200, questions: 40, responsesPerStudent }).truth.holdings.map(
          ({ holds }) => holds,
        ),
      );
    expect(held(400)).toBeLessThan(held(40) / 1.5);
  });

  test('have two options in a question only if asked', () => {
    const doubled = (list) =>
      list.length - new Set(list.map(({ option, misconception }) => `${option >> 2} ${misconception}`)).size;
    expect(doubled(labels)).toBe(0);
    expect(doubled(simulate({ students: 1, twoOptionErrors: 0.5 }).labels)).toBeGreaterThan(30);
  });
});

describe('each false alarm leaves its mark', () => {
  const gap = (score) => (sheet) => score(sheet, 1) - score(sheet, 2);
  const commonest = (answers) =>
    Math.max(...[0, 1, 2, 3].map((letter) => mean(answers.map((answer) => answer === letter))));
  const plain = sheetsOf({});

  test.each([
    [
      { unevenTeaching: 0.7 },
      5,
      ({ classes, score }) => variance(classes.map((group) => mean(group.map(gap(score))))),
    ],
    [{ subjectStrengths: 0.7 }, 1.5, ({ sheets, score }) => variance(sheets.map(gap(score)))],
    [{ hardSubjects: 1 }, 1.5, ({ sheets, score }) => 1 - mean(sheets.map((sheet) => score(sheet, 1)))],
    [
      { badlyTaughtQuizzes: 4 },
      5,
      ({ data, classes }) =>
        mean(
          data.questions.map(({ key }, q) =>
            variance(
              classes.map((group) => commonest(group.map((sheet) => (sheet[q] === key ? -1 : sheet[q])))),
            ),
          ),
        ),
    ],
    [{ favouriteLetters: 1 }, 1.15, ({ sheets }) => mean(sheets.map(commonest))],
    [{ absences: 0.5 }, 1.3, ({ data }) => 1 / data.answer.length],
  ])('%j', (settings, factor, measure) => {
    expect(measure(sheetsOf(settings))).toBeGreaterThan(factor * measure(plain));
  });

  test('copiers hand in nearly the sheet beside them, and straight-liners nearly one letter', () => {
    const { sheets, truth } = sheetsOf({ copiers: 0.2 });
    const similarity = sheets.flatMap((sheet, s) =>
      truth.conduct[s] === 'copier' ? [mean(sheet.map((answer, q) => answer === sheets[s - 1][q]))] : [],
    );
    expect(similarity.length / 1400).toBeCloseTo(0.2, 1);
    expect(mean(similarity)).toBeCloseTo(0.96, 1);
    const lined = sheetsOf({ straightLiners: 0.1 });
    expect(mean(lined.sheets.map((sheet) => commonest(sheet) > 0.8))).toBeCloseTo(0.1, 1);
  });

  test('questions with one stem share their opening, and their answers go together', () => {
    const { data, sheets } = sheetsOf({ sharedStems: 1 });
    const [first, second] = data.questions;
    expect(second.text.slice(0, 50)).toBe(first.text.slice(0, 50));
    const misled = sheets.filter((sheet) => sheet[0] === (first.key + 1) % 4).map((sheet) => sheet[1]);
    expect(commonest(misled.map((answer) => (answer === second.key ? -1 : answer)))).toBeGreaterThan(0.6);
  });
});
