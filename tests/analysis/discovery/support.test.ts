import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { analyze } from '@/lib/analysis/discovery/analyze';
import { explain } from '@/lib/analysis/discovery/explanation';
import { screen } from '@/lib/analysis/discovery/screening';
import { measureAgreement } from '@/lib/analysis/discovery/support/agreement-test';
import { holdOut } from '@/lib/analysis/discovery/support/hold-out';
import { stemTest } from '@/lib/analysis/discovery/support/stems';
import { supportTest } from '@/lib/analysis/discovery/support/support';
import { WrongAnswers } from '@/lib/analysis/discovery/support/wrong-answers';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { selectStudents, wrongOptions } from '@/lib/data/dataset';
import { Random } from '@/lib/data/random';

const BANK = { seed: 3, questions: 40, subjects: 2, students: 900 };
const expectationOf = (data) => new AbilityBaseline(data, fitAbility(data));
const groupsOf = (labels) =>
  [...group(labels, ({ misconception }) => misconception).values()].map((own) =>
    own.map(({ option }) => option),
  );
const withoutText = (data) => ({
  ...data,
  questions: data.questions.map((question) => ({ ...question, text: undefined })),
});

test.each([
  ['uneven teaching and a hard subject', { unevenTeaching: 1, subjectStrengths: 1, hardSubjects: 1 }],
  ['badly taught quizzes', { badlyTaughtQuizzes: 2 }],
  ['copied sheets', { copiers: 0.5 }],
  ['straight-lining', { straightLiners: 0.2 }],
  ['favourite letters', { favouriteLetters: 0.5 }],
  ['shared stems, even without their text', { sharedStems: 0.8 }],
])('no cluster is supported by %s', async (_, illusion) => {
  const { data } = simulate({ ...BANK, errorsPerSubject: 0, ...illusion });
  const { report } = await analyze(withoutText(data), {
    settings: { method: 'default', seed: 1 },
    without: ['network'],
  });
  expect(report.clusters.supported).toBe(0);
});

test('without an error the statistic has the spread of a standard normal, and no more', () => {
  const { data } = simulate({ ...BANK, errorsPerSubject: 0, badlyTaughtQuizzes: 1, subjectStrengths: 0.7 });
  const answers = new WrongAnswers(expectationOf(data));
  const random = new Random(1);
  const zs = Array.from({ length: 300 }, () => {
    const options = random.shuffled(wrongOptions(data)).slice(0, 6);
    return measureAgreement(answers, options, { mayShareStem: () => false, sameLetter: false }).z;
  });
  const mean = zs.reduce((sum, z) => sum + z) / zs.length;
  const deviation = Math.sqrt(zs.reduce((sum, z) => sum + (z - mean) ** 2, 0) / zs.length);
  expect(mean).toBeLessThan(0);
  expect(deviation).toBeGreaterThan(0.8);
  expect(deviation).toBeLessThan(1.1);
});

const planted = simulate({ ...BANK, errorsPerSubject: 4, twoOptionErrors: 0 });
const errors = groupsOf(planted.labels);

test('only what was proposed without the unseen students can be supported', () => {
  const baseline = expectationOf(planted.data);
  const judge = supportTest(baseline, baseline, errors.slice(1));
  expect(judge(errors[1]).status).toBe('supported');
  expect(judge(errors[0]).status).toBe('suggested');
  expect(judge([...errors[1], ...errors[2], ...errors[3]]).status).toBe('suggested');
});

test('the students that a suggested cluster asks for would mostly settle it', () => {
  const { data, labels } = simulate({ ...BANK, students: 6000, errorsPerSubject: 4, twoOptionErrors: 0 });
  const verdict = (students, members) => {
    const first = (count) =>
      expectationOf(selectStudents(data, [...Array(Math.min(6000, Math.round(count))).keys()]));
    return supportTest(first(students), first(students / 2), groupsOf(labels))(members);
  };
  const open = groupsOf(labels)
    .map((members) => ({ members, ...verdict(100, members) }))
    .filter(({ support }) => support.moreStudents);
  const settled = open.filter(
    ({ members, support }) => verdict(100 + support.moreStudents, members).status === 'supported',
  );
  expect(open.length).toBeGreaterThanOrEqual(4);
  expect(settled.length).toBeGreaterThanOrEqual(open.length / 2);
  expect(Math.max(...open.map(({ support }) => support.moreStudents))).toBeLessThanOrEqual(5000);
});

test('the counts of an explanation are those of the responses', () => {
  const { data } = planted;
  const [{ first, second, choosers, share }] = explain(expectationOf(data), errors[0]);
  const chosen = data.students.map((_, s) => {
    const rows = [...data.question.keys()].slice(data.historyStart[s], data.historyStart[s + 1]);
    return rows.map((row) => data.optionStart[data.question[row]] + data.answer[row]);
  });
  expect(choosers).toBe(chosen.filter((options) => options.includes(first)).length);
  expect(share * choosers).toBeCloseTo(
    chosen.filter((options) => options.includes(first) && options.includes(second)).length,
  );
});

test('screening sets aside copiers and straight-liners, and next to nobody else', () => {
  const { data, truth } = simulate({ ...BANK, questions: 60, copiers: 0.1, straightLiners: 0.05 });
  const { independent, repeats, oneLetter } = screen(expectationOf(data));
  const count = (students, conduct) => students.filter((s) => truth.conduct[s] === conduct).length;
  expect(count([...repeats, ...oneLetter], 'honest')).toBeLessThanOrEqual(2);
  expect(count(independent, 'straight-liner')).toBe(0);
  expect(count(repeats, 'copier')).toBeGreaterThan(4 * count(independent, 'copier'));
});

test('whole classes are held out where there are enough, and else students', () => {
  const { seen, unseen } = holdOut(planted.data, new Random(1));
  const classesOf = (students) => new Set(students.map((s) => planted.data.classOf[s]));
  expect([...classesOf(seen)].filter((group) => classesOf(unseen).has(group))).toEqual([]);
  expect(Math.abs(seen.length - unseen.length)).toBeLessThanOrEqual(28);
  expect(holdOut(selectStudents(planted.data, [...Array(28).keys()]), new Random(1)).unseen).toHaveLength(14);
});

test('a stem is recognised by its opening, its image, or a run of dependent answers', () => {
  const data = structuredClone(simulate({ ...BANK, errorsPerSubject: 0 }).data);
  const opening = 'A tank holds 60 litres of water and drains at 5 litres a minute.';
  Object.assign(data.questions[0], { text: `${opening} How long?`, image: 'graph.png' });
  data.questions[10].text = `${opening} How much?`;
  data.questions[15].image = 'graph.png';
  data.students.forEach((_, s) => {
    const rows = [...data.question.keys()].slice(data.historyStart[s], data.historyStart[s + 1]);
    const lead = rows.find((row) => data.question[row] === 20);
    for (const row of rows)
      if (data.question[row] > 20 && data.question[row] < 28) data.answer[row] = data.answer[lead];
  });
  const mayShareStem = stemTest(expectationOf(data));
  expect(
    [
      [0, 10],
      [0, 15],
      [20, 27],
      [0, 30],
      [20, 28],
    ].map(([a, b]) => mayShareStem(a, b)),
  ).toEqual([true, true, true, false, false]);
});
