/** Two sets of BKT models, for the students below and above the median share correct. */
import type { Model } from '@/lib/analysis/models/model';
import { rowsOf, type Dataset } from '@/lib/data/dataset';
import { keepAnswers } from '@/lib/data/folds';
import { ownersOf } from '@/lib/data/groups';
import { outcomesOf } from '@/lib/data/outcomes';
import { fitSubjects } from './bkt';

export const clusteredBkt: Model = ({ training, random }) => {
  const shares = sharesCorrect(training).overall;
  const sorted = shares.filter((share) => !Number.isNaN(share)).sort();
  const median = sorted[sorted.length >> 1];
  const studentOf = ownersOf(training.historyStart);
  const [low, high] = [false, true].map((above) =>
    fitSubjects(
      keepAnswers(training, (row) => shares[studentOf[row]] >= median === above),
      random,
    ),
  );
  return {
    warnings: [...low.warnings, ...high.warnings],
    async predict(context, rows) {
      const [below, above] = [await low.predict(context, rows), await high.predict(context, rows)];
      const { running } = sharesCorrect(context);
      return below.map((chance, i) => {
        const share = running[rows[i >> 1]];
        // Before a student's first answer, either group is as likely.
        return Number.isNaN(share) ? (chance + above[i]) / 2 : share >= median ? above[i] : chance;
      });
    },
  };
};

/** The share correct of each student's answers, and per response, of the answers before it. NaN where there are none. */
function sharesCorrect(data: Dataset) {
  const { answer } = outcomesOf(data, 'correctness');
  const running = new Float64Array(answer.length);
  const overall = Float64Array.from(data.students, (_, student) => {
    let [right, answered] = [0, 0];
    for (const row of rowsOf(data, student)) {
      running[row] = right / answered;
      right += Number(answer[row] === 1);
      answered += Number(answer[row] >= 0);
    }
    return right / answered;
  });
  return { overall, running };
}
