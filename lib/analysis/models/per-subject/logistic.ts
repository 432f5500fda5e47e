/** Per subject, a logistic regression on how many of its questions the student has seen. */
import type { Sequences } from '@/lib/analysis/diagnosis/bkt';
import type { Model } from '@/lib/analysis/models/model';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import { bySubject, forEachStep } from './by-subject';

/** A weak normal prior, so that a subject whose answers are all right still has a finite fit. */
const PRECISION = { intercept: 0.25, slope: 4 };
const MOST_ROUNDS = 100;

export const logistic: Model = ({ training }) => {
  let unsettled = 0;
  const predict = bySubject(training, (known) => {
    const { intercept, slope, converged } = regress(known);
    unsettled += Number(!converged);
    return (sequences) => {
      const chances = new Float64Array(sequences.correct.length);
      forEachStep(sequences, (step, before) => (chances[step] = sigmoid(intercept + slope * before)));
      return chances;
    };
  });
  return {
    predict,
    warnings: unsettled ? [`The regression did not converge in ${unsettled} subjects.`] : [],
  };
};

/** By Newton's method, from zero. */
function regress(known: Sequences) {
  const counts: { right: number; answered: number }[] = [];
  forEachStep(known, (step, before) => {
    counts[before] ??= { right: 0, answered: 0 };
    counts[before].right += Number(known.correct[step] === 1);
    counts[before].answered += Number(known.correct[step] >= 0);
  });
  let [intercept, slope] = [0, 0];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let [dIntercept, dSlope] = [-intercept * PRECISION.intercept, -slope * PRECISION.slope];
    let [ii, is, ss] = [PRECISION.intercept, 0, PRECISION.slope];
    counts.forEach(({ right, answered }, seen) => {
      const p = sigmoid(intercept + slope * seen);
      const [residual, information] = [right - answered * p, answered * p * (1 - p)];
      dIntercept += residual;
      dSlope += residual * seen;
      ii += information;
      is += information * seen;
      ss += information * seen * seen;
    });
    const determinant = ii * ss - is * is;
    const step = [
      (ss * dIntercept - is * dSlope) / determinant,
      (ii * dSlope - is * dIntercept) / determinant,
    ];
    const gain = step[0] * dIntercept + step[1] * dSlope;
    if (gain < 1e-8) return { intercept, slope, converged: true };
    intercept += step[0];
    slope += step[1];
  }
  return { intercept, slope, converged: false };
}
