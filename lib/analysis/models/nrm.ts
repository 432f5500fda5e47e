/** The nominal response model. On correctness it is the two-parameter logistic model. */
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityPosterior } from '@/lib/analysis/ability/ability-posterior';
import type { AbilityModel } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { outcomesOf, widthOf } from '@/lib/data/outcomes';
import type { Setup } from '@/lib/data/research/models';
import type { Model } from './model';

/** Finer than the fit's, since a long history places a student to within a tenth. */
const LEVELS = Float64Array.from({ length: 41 }, (_, i) => (i - 20) * 0.175);

export const nrm: Model = ({ training, task, setup }) => {
  const model = fitAbility(outcomesOf(training, task), { pooled: true });
  return {
    predict: (context, rows) => forecast(model, outcomesOf(context, task), rows, setup).probabilities,
  };
};

/** For each of the rising `rows`, given the student's other answers, or in the KT setup their earlier ones. */
export function forecast(model: AbilityModel, data: Dataset, rows: Int32Array, setup: Setup) {
  const { historyStart, optionStart, question } = data;
  const [width, levels] = [widthOf(data), LEVELS.length];
  const posterior = new AbilityPosterior(data, model, LEVELS);
  const likelihood = posterior.likelihoods();
  const [probabilities, abilities] = [new Float32Array(rows.length * width), new Float32Array(rows.length)];

  function predict(row: number, slot: number) {
    const [first, end] = [optionStart[question[row]], optionStart[question[row] + 1]];
    const weights = posterior.probabilities(setup === 'cf' ? row : undefined);
    abilities[slot] = posterior.mean(weights);
    for (let option = first; option < end; option++) {
      let sum = 0;
      for (let level = 0; level < levels; level++)
        sum += weights[level] * likelihood[option * levels + level];
      probabilities[slot * width + option - first] = sum;
    }
  }

  for (let student = 0, slot = 0; slot < rows.length; student++) {
    const end = historyStart[student + 1];
    let observed = historyStart[student];
    posterior.reset();
    for (; slot < rows.length && rows[slot] < end; slot++) {
      for (const known = setup === 'cf' ? end : rows[slot]; observed < known; observed++)
        posterior.observe(observed);
      predict(rows[slot], slot);
    }
  }
  return { probabilities, abilities };
}
