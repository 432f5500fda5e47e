/** Per subject, a logistic regression on how many of its questions the student has seen. */
import type { Sequences } from '@/lib/analysis/diagnosis/bkt';
import type { Model } from '@/lib/analysis/models/model';
import { JointNewtonStep, sigmoid } from '@/lib/analysis/statistics/logistic';
import { bySubject, forEachStep } from './by-subject';

/** A weak normal prior, so that a subject whose answers are all right still has a finite fit. */
const PRIOR = { intercept: { mean: 0, variance: 4 }, slope: { mean: 0, variance: 0.25 } };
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
    const newton = new JointNewtonStep(intercept, slope, PRIOR.intercept, PRIOR.slope);
    counts.forEach(({ right, answered }, seen) =>
      newton.observe(right, answered, sigmoid(intercept + slope * seen), seen),
    );
    const { step, decrement } = newton.solve();
    if (decrement < 1e-8) return { intercept, slope, converged: true };
    intercept += step.intercept;
    slope += step.slope;
  }
  return { intercept, slope, converged: false };
}
