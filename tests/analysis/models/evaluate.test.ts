import { expect, test } from 'vitest';
import { fitBkt, knowledge } from '@/lib/analysis/diagnosis/bkt';
import { evaluate } from '@/lib/analysis/models/evaluate';
import { neural } from '@/lib/analysis/models/neural/train';
import { sequencesBySubject } from '@/lib/analysis/models/per-subject/by-subject';
import { div } from '@/lib/analysis/nn/ops';
import { simulateWorld } from '@/lib/analysis/simulator/poster-worlds';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { foldsOf } from '@/lib/data/folds';
import { answeredRows, seenIn } from '@/lib/data/outcomes';
import { Random } from '@/lib/data/random';

const PROTOCOL = { seed: 1, folds: 5 };
const { data } = simulate({ students: 50, questions: 20 });
const onCorrectness = (course, model, more = {}) =>
  evaluate(course, { model, setup: 'kt', task: 'correctness' }, { ...PROTOCOL, onlyFold: 1, ...more });

test.each(['cf', 'kt'])('%s folds test every response once, and split 60/20/20', (setup) => {
  const splitOf = foldsOf(data, setup, 5, new Random(1));
  const tested = [0, 1, 2, 3, 4].flatMap((fold) => {
    const { training, validation, test } = splitOf(fold);
    const parts = [training, validation.truth, test.truth].map((part) => [...answeredRows(part)]);
    expect(parts.map(({ length }) => length)).toEqual([600, 200, 200]);
    expect(new Set(parts.flat()).size).toBe(1000);
    expect(seenIn(test.truth).students.filter(Boolean)).toHaveLength(setup === 'cf' ? 50 : 10);
    return parts[2];
  });
  expect(new Set(tested).size).toBe(1000);
});

test('a fold alone scores as it does among all, and the mean and deviation are over the folds', async () => {
  const trial = { model: 'bkt', setup: 'kt', task: 'correctness' };
  const [all, third] = [
    await evaluate(data, trial, PROTOCOL),
    await evaluate(data, trial, { ...PROTOCOL, onlyFold: 3 }),
  ];
  const losses = all.folds.map(({ logLoss }) => logLoss);
  expect(third.logLoss).toBe(losses[2]);
  expect(all.logLoss).toBeCloseTo(losses.reduce((a, b) => a + b) / 5, 12);
  expect(all.deviation.logLoss).toBeCloseTo(Math.hypot(...losses.map((loss) => loss - all.logLoss)) / 2, 12);
  expect(all.calibration.reduce((sum, { responses }) => sum + responses, 0)).toBe(1000);
  expect(all.learningCurve[0].responses).toBe(50 * 4);
});

test.each([
  [{ model: 'po-bidkt', setup: 'kt' }, {}, 'CF setup only'],
  [{ model: 'bkt', task: 'option' }, {}, 'correctness only'],
  [{}, { onlyFold: 6 }, 'no fold 6'],
])('%o %o is refused', async (trial, settings, reason) => {
  const asked = { model: 'nrm', setup: 'cf', task: 'option', ...trial };
  await expect(evaluate(data, asked, { ...PROTOCOL, ...settings })).rejects.toThrow(reason);
});

test('too few students for the folds are refused', async () => {
  await expect(onCorrectness(simulate({ students: 2 }).data, 'bkt')).rejects.toThrow('too few students');
});

test('a fit that diverges says so', async () => {
  const broken = neural({
    paper: {},
    build: (modules) => ({ logits: div(modules.head([modules.target.key]), 0) }),
  });
  const { training, validation } = foldsOf(data, 'cf', 5, new Random(1))(0);
  const exercise = { setup: 'cf', task: 'option', training, validation, settings: {}, random: new Random(1) };
  await expect(broken(exercise)).rejects.toThrow('diverged in epoch 1');
});

test('BKT recovers planted parameters, and mastery never falls after a correct answer', () => {
  const world = simulateWorld('bkt', { students: 3000, subjects: 4, questions: 60 });
  sequencesBySubject(world.data, () => true).forEach((sequences, subject) => {
    const model = fitBkt(sequences, new Random(1));
    expect(model.converged).toBe(true);
    for (const [name, value] of Object.entries(world.truth[subject].parameters))
      expect(Math.abs(model[name] - value)).toBeLessThan(0.03);
    const correct = sequences.correct.slice(0, 600);
    const known = knowledge(model, correct);
    expect(correct.filter((right, i) => right && known[i] < known[i - 1])).toEqual([]);
  });
});

test('BKT stays meaningful where students only get worse', () => {
  const correct = Array.from({ length: 2000 }, (_, step) => Number(step % 10 < 4));
  const { guesses, slips } = fitBkt(
    { start: Array.from({ length: 201 }, (_, i) => 10 * i), correct },
    new Random(1),
  );
  expect(guesses).toBeLessThan(1 - slips);
});

test('in each of the poster’s worlds the model of that kind leads', async () => {
  const lossesIn = async (world) => {
    const losses = {};
    for (const model of ['bernoulli', 'logistic', 'average-response', 'bkt'])
      losses[model] = (await onCorrectness(simulateWorld(world).data, model)).logLoss;
    return losses;
  };
  const [learning, fixed] = [await lossesIn('bkt'), await lossesIn('irt')];
  expect(learning.bkt).toBeLessThan(learning.logistic - 0.02);
  expect(learning.logistic).toBeLessThan(learning.bernoulli - 0.02);
  expect(fixed['average-response']).toBeLessThan(fixed.logistic - 0.02);
});

test.each(['dkt', 'dkvmn', 'akt'])('%s learns to trace knowledge beyond its start', async (model) => {
  const world = simulateWorld('bkt', { students: 600, subjects: 2, questions: 30 }).data;
  const { logLoss, startLogLoss } = await onCorrectness(world, model, { epochs: 8 });
  expect(logLoss).toBeLessThan(startLogLoss - 0.02);
});

test('a history longer than a network reads at once is predicted in full', async () => {
  const long = simulate({ students: 5, questions: 20, responsesPerStudent: 700 }).data;
  const { folds, logLoss } = await onCorrectness(long, 'akt', { epochs: 1 });
  expect(folds[0].responses).toBe(700);
  expect(logLoss).toBeLessThan(0.8);
});
