/** What every model must do, whatever it is. */
import { describe, expect, test } from 'vitest';
import { evaluate } from '@/lib/analysis/models/evaluate';
import { REGISTRY } from '@/lib/analysis/models/registry';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { bankOf, BLANK, NONE, rowsOf } from '@/lib/data/dataset';
import { foldsOf } from '@/lib/data/folds';
import { answeredRows, outcomesOf, widthOf } from '@/lib/data/outcomes';
import { Random } from '@/lib/data/random';
import { MODEL_NAMES, MODELS } from '@/lib/data/research/models';

const QUICK = { seed: 1, folds: 5, onlyFold: 1, hidden: 8, dim: 4, epochs: 2 };

/** Questions of 2 to 5 options and up to 3 subjects, histories of many lengths, some blanks, and answers by chance. */
function coinFlips(students, seed = 3) {
  const random = new Random(seed);
  const bank = bankOf(
    Array.from({ length: 24 }, (_, q) => ({
      id: `Q${q}`,
      options: [...'ABCDE'.slice(0, 2 + (q % 4))].map((name) => ({ name })),
      key: q % 2,
      subjects: ['x', 'y', 'z', 'w'].slice(q % 2, (q % 2) + (q % 5 ? 3 : 0)),
    })),
  );
  const histories = Array.from({ length: students }, () =>
    random.shuffled(bank.questions.keys()).slice(random.below(16)),
  );
  const question = Int32Array.from(histories.flat());
  const answerTo = (q) => {
    const { key, options } = bank.questions[q];
    return random.uniform() < 0.5 ? key : (key + 1 + random.below(options.length - 1)) % options.length;
  };
  let rows = 0;
  return {
    ...bank,
    students: histories.map((_, s) => `S${s}`),
    classes: [],
    classOf: new Int32Array(students).fill(NONE),
    historyStart: Int32Array.of(0, ...histories.map(({ length }) => (rows += length))),
    question,
    answer: Int8Array.from(question, (q) => (random.uniform() < 0.03 ? BLANK : answerTo(q))),
  };
}

async function tested(data, trial, settings = QUICK) {
  let predictions;
  const evaluation = await evaluate(data, trial, settings, { onFold: (fold) => void (predictions = fold) });
  const width = widthOf(outcomesOf(data, trial.task));
  const of = (row) => [
    ...predictions.probabilities.subarray(predictions.rows.indexOf(row) * width).subarray(0, width),
  ];
  return { evaluation, ...predictions, of };
}

/** From right to wrong, or wrong to right. */
function flipped(data, rows) {
  const answer = data.answer.slice();
  for (const row of rows) {
    const { key } = data.questions[data.question[row]];
    answer[row] = answer[row] === key ? 1 - key : key;
  }
  return { ...data, answer };
}

const trials = MODEL_NAMES.flatMap((model) =>
  MODELS[model].setups.map((setup, i) => ({ model, setup, task: MODELS[model].tasks.at(-i) })),
).concat(['ncf', 'po-bidkt-pairs', 'bigikt'].map((model) => ({ model, setup: 'cf', task: 'correctness' })));

describe.each(trials)('$model, $setup, $task', (trial) => {
  const data = coinFlips(40);

  test('probabilities sum to one, and no answer that a prediction should not see changes it', async () => {
    const before = await tested(data, trial);
    const outcomes = outcomesOf(data, trial.task);
    for (const row of before.rows) {
      const offered = before.of(row).slice(0, outcomes.questions[data.question[row]].options.length);
      expect(offered.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
      expect(Math.min(...before.of(row))).toBeGreaterThanOrEqual(0);
    }
    // In CF every test answer changes. In KT, each student's from their fifth on, which the fifth must not see.
    const isLate = (row) => row - data.historyStart.findLast((start) => start <= row) >= 4;
    const changed = [...before.rows].filter((row) => trial.setup === 'cf' || isLate(row));
    const after = await tested(flipped(data, changed), trial);
    const blind = [...before.rows].filter((row) => trial.setup === 'cf' || !isLate(row) || !isLate(row - 1));
    expect(blind.length).toBeGreaterThan(20);
    // Equal to the last bit, so the seed reproduces the fit too.
    expect(blind.map(after.of)).toEqual(blind.map(before.of));
  });
});

const usual = MODEL_NAMES.map((model) => ({ model, setup: MODELS[model].setups[0], task: 'correctness' }));

describe.each(usual)('$model', (trial) => {
  test('coin flips score chance, with several subjects to a question', async () => {
    const { evaluation } = await tested(coinFlips(400), trial, { ...QUICK, folds: 2, epochs: 4 });
    expect(Math.abs(evaluation.auc - 0.5)).toBeLessThan(0.035);
    expect(evaluation.logLoss).toBeGreaterThan(Math.LN2 - 0.003);
  });

  test('a question, subject and student that only the test fold has get a counted, sensible fallback', async () => {
    const { data: course } = simulate({ students: 60, questions: 12, subjects: 2 });
    const { test: held, training } = foldsOf(course, trial.setup, 5, new Random(1).fork())(0);
    const row = answeredRows(held.truth)[0];
    const student = course.historyStart.findLastIndex((start) => start <= row);
    const own = rowsOf(course, student);
    const data = {
      ...course,
      ...bankOf([...course.questions, { ...course.questions[0], id: 'new', subjects: ['new'] }]),
      question: course.question.with(row, 12),
      answer: course.answer.map((answer, at) => (own.includes(at) && at !== row ? BLANK : answer)),
    };
    const { evaluation, of } = await tested(data, trial);
    expect(evaluation.fallbacks).toEqual({
      questions: 1,
      subjects: 1,
      students: trial.setup === 'cf' ? 1 : 12,
    });
    const { answer } = outcomesOf(training, 'correctness');
    const share = answer.filter((right) => right === 1).length / answer.filter((right) => right >= 0).length;
    if (trial.model !== 'always-correct') expect(Math.abs(of(row)[1] - share)).toBeLessThan(0.15);
  });
});

const networks = MODEL_NAMES.filter((model) => MODELS[model].source === 'paper');

describe.each(
  networks.flatMap((model) => [
    [model, undefined],
    [model, 'paper'],
  ]),
)('%s with the preset %s', (model, preset) => {
  const [setup] = MODELS[model].setups;

  test('a response is not seen by itself, nor by other students, but by its student’s next', async () => {
    const data = coinFlips(30);
    const { training, validation } = foldsOf(data, setup, 5, new Random(1))(0);
    const exercise = {
      setup,
      task: 'option',
      training,
      validation,
      settings: { ...QUICK, preset },
      random: new Random(1),
    };
    const { predict, warnings } = await (
      await REGISTRY[model]()
    )({ ...exercise, settings: { ...exercise.settings, epochs: 1 } });
    expect(warnings).toEqual([expect.stringContaining('did not converge')]);

    const rows = Int32Array.from(data.answer.keys());
    const row = answeredRows(data)[3];
    const [before, after] = [await predict(data, rows), await predict(flipped(data, [row]), rows)];
    const gap = (from, to, a = before) =>
      Math.max(...a.subarray(5 * from, 5 * to).map((p, i) => Math.abs(p - after[5 * from + i])));
    expect(gap(row, row + 1)).toBeLessThan(1e-6);
    expect(gap(data.historyStart[1], rows.length)).toBe(0);
    if (!(model === 'ncf' && preset)) expect(gap(row + 1, row + 2)).toBeGreaterThan(1e-5);
    // Alone in its batch, with no padding.
    const alone = await predict(flipped(data, [row]), rows.subarray(0, data.historyStart[1]));
    expect(gap(0, data.historyStart[1], alone)).toBeLessThan(1e-5);
  });
});
