/** The nominal response model. On correctness it is the two-parameter logistic model. */
import { fitAbility, optionsByLevel } from '@/lib/analysis/ability/ability';
import type { AbilityModel } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { outcomesOf, widthOf } from '@/lib/data/outcomes';
import type { Setup } from '@/lib/data/research/models';
import type { Model } from './model';

/** Finer than the fit's, since a long history places a student to within a tenth. */
const LEVELS = Float64Array.from({ length: 41 }, (_, i) => (i - 20) * 0.175);
const PRIOR = LEVELS.map((ability) => Math.exp((-ability * ability) / 2));
/** Keeps a level that the answers so far rule out from underflowing, after which it could never return. */
const LEAST_WEIGHT = 1e-250;

export const nrm: Model = ({ training, task, setup }) => {
  const model = fitAbility(outcomesOf(training, task), { pooled: true });
  return {
    predict: (context, rows) => forecast(model, outcomesOf(context, task), rows, setup).probabilities,
  };
};

/** For each of the rising `rows`, given the student's other answers, or in the KT setup their earlier ones. */
export function forecast(model: AbilityModel, data: Dataset, rows: Int32Array, setup: Setup) {
  const { historyStart, optionStart, question, answer } = data;
  const [width, levels] = [widthOf(data), LEVELS.length];
  const likelihood = optionsByLevel(data, model, LEVELS);
  const [probabilities, abilities] = [new Float32Array(rows.length * width), new Float32Array(rows.length)];
  const [posterior, weights] = [new Float64Array(levels), new Float64Array(levels)];

  function observe(row: number) {
    if (answer[row] < 0) return;
    const at = (optionStart[question[row]] + answer[row]) * levels;
    let total = 0;
    for (let level = 0; level < levels; level++) total += posterior[level] *= likelihood[at + level];
    for (let level = 0; level < levels; level++) posterior[level] = posterior[level] / total + LEAST_WEIGHT;
  }

  function predict(row: number, slot: number) {
    const [first, end] = [optionStart[question[row]], optionStart[question[row] + 1]];
    const own = setup === 'cf' && answer[row] >= 0 ? (first + answer[row]) * levels : undefined;
    let [total, ability] = [0, 0];
    for (let level = 0; level < levels; level++) {
      total += weights[level] =
        own === undefined ? posterior[level] : posterior[level] / likelihood[own + level];
      ability += weights[level] * LEVELS[level];
    }
    abilities[slot] = ability / total;
    for (let option = first; option < end; option++) {
      let sum = 0;
      for (let level = 0; level < levels; level++)
        sum += weights[level] * likelihood[option * levels + level];
      probabilities[slot * width + option - first] = sum / total;
    }
  }

  for (let student = 0, slot = 0; slot < rows.length; student++) {
    const end = historyStart[student + 1];
    let observed = historyStart[student];
    posterior.set(PRIOR);
    for (; slot < rows.length && rows[slot] < end; slot++) {
      for (const known = setup === 'cf' ? end : rows[slot]; observed < known; observed++) observe(observed);
      predict(rows[slot], slot);
    }
  }
  return { probabilities, abilities };
}
