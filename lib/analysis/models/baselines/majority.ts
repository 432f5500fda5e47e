/** Each option at its share of the training answers, whoever is asked. */
import { logShares } from '@/lib/analysis/ability/ability';
import type { Model } from '@/lib/analysis/models/model';
import { outcomesOf, widthOf } from '@/lib/data/outcomes';

export const majority: Model = ({ training, task }) => {
  const outcomes = outcomesOf(training, task);
  const [{ optionStart, question }, width] = [outcomes, widthOf(outcomes)];
  const shares = logShares(outcomes, { pooled: true }).map(Math.exp);
  return {
    predict(_, rows) {
      const probabilities = new Float32Array(rows.length * width);
      rows.forEach((row, i) =>
        probabilities.set(
          shares.subarray(optionStart[question[row]], optionStart[question[row] + 1]),
          i * width,
        ),
      );
      return probabilities;
    },
  };
};
