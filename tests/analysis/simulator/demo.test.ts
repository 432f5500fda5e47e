import { expect, test } from 'vitest';
import { equal, calculate } from '@/lib/analysis/simulator/demo/arithmetic';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { TOPICS } from '@/lib/analysis/simulator/demo/topics';
import { locate, wrongOptions } from '@/lib/data/dataset';

const { name, data, labels } = demoCourse();
const truth = demoTruth();
const rules = Object.assign({}, ...TOPICS.map((topic) => topic.rules));
const optionsOf = (list, rule) =>
  list.filter(({ misconception }) => misconception === rule).map(({ option }) => option);

/** The typeset maths, worked out by JavaScript rather than by the demo's own arithmetic. */
function valueOf(text) {
  const [, latex] = /\\\((.*)\\\)/.exec(text);
  const script = latex
    .replace(/\\frac\{(\d+)\}\{(\d+)\}/g, '($1/$2)')
    .replaceAll('\\times', '*')
    .replaceAll('\\div', '/')
    .replaceAll('^', '**');
  return Number(new Function(`return ${script}`)().toFixed(9));
}

test('is a term in 20 simulated classes of 28', () => {
  expect(name).toContain('simulated');
  expect([data.questions.length, data.classes.length, data.students.length]).toEqual([60, 20, 560]);
  expect(
    Math.floor((data.time[data.historyStart[1] - 1] - data.time[0]) / (7 * 86_400_000)),
  ).toBeGreaterThanOrEqual(10);
});

test('every question has the right key and four different values', () => {
  for (const { text, options, key } of data.questions) {
    const values = options.map((option) => valueOf(option.text));
    expect([new Set(values).size, values[key]], text).toEqual([4, valueOf(text)]);
  }
});

test('keys are spread evenly over the letters', () => {
  expect([0, 1, 2, 3].map((letter) => data.questions.filter(({ key }) => key === letter).length)).toEqual([
    15, 15, 15, 15,
  ]);
});

test('no two rules give the same wrong answer', () => {
  for (const { expressions, rules } of TOPICS) {
    for (const expression of expressions) {
      const wrong = Object.values(rules)
        .map((rule) => calculate(expression, rule))
        .filter((value) => !equal(value, calculate(expression)));
      expect(new Set(wrong.map(({ top, bottom }) => top / bottom)).size, expression).toBe(wrong.length);
    }
  }
});

test.each([
  ['Works from left to right, whatever the operations', '20 - 3 \\times (4 + 1) + 2', 87],
  ['Always adds before subtracting', '20 - 3 \\times (4 + 1) + 2', 3],
  ['Ignores brackets', '25 - 2 \\times (9 - 3) + 4', 8],
  ['Subtracts a negative as if it were positive', '-7 + (-2) - (-3)', -12],
  ['Adds a negative as if it were positive', '-7 + (-2) - (-3)', -2],
  ['Turns over both fractions when dividing', '\\frac{2}{3} \\div \\frac{3}{5}', 5 / 2],
  ['Multiplies the digits and never puts the point back', '2.3 \\times 1.2', 276],
  ['Adds or subtracts the numerators and the denominators', '\\frac{1}{2} + \\frac{1}{3}', 2 / 5],
  ['Treats the digits after the point as a separate whole number', '2.7 + 1.45', 3.52],
])('%s: %s gives %d', (rule, maths, value) => {
  const found = optionsOf(truth.labels, rule)
    .map((option) => locate(data, option))
    .find(({ question }) => question.text.includes(maths));
  expect(valueOf(found.option.text)).toBe(value);
});

test('each rule shows on at least five questions', () => {
  for (const rule of Object.keys(rules))
    expect(optionsOf(truth.labels, rule).length, rule).toBeGreaterThanOrEqual(5);
});

test('every wrong option is the result of a faulty rule', () => {
  expect(truth.labels.map(({ option }) => option)).toEqual(wrongOptions(data));
});

test('about a third of the errors come named, truly and in part', () => {
  const named = new Set(labels.map(({ misconception }) => misconception));
  expect(named.size / Object.keys(rules).length).toBeCloseTo(1 / 3, 1);
  expect(truth.labels).toEqual(expect.arrayContaining(labels));
  for (const rule of named)
    expect(optionsOf(labels, rule).length).toBeLessThan(optionsOf(truth.labels, rule).length);
});
