import { wrongOptions, type Bank } from '@/lib/data/dataset';
import { narrowestSubjects } from '@/lib/data/subjects';

/** Even an option that a run is sure of is worth this share of a look. */
const LEAST_DOUBT = 0.1;

/**
 * Orders the wrong options by how often they were chosen, times how unsure Misstep is of their name. Equals stand
 * by subject and question, so that an expert stays in one topic.
 */
export function createReviewOrder(bank: Bank, timesChosen: ArrayLike<number>) {
  const subjectOf = narrowestSubjects(bank);
  // Each call starts from the last one's order, which a decision hardly disturbs.
  const options = wrongOptions(bank);
  const worth = new Float64Array(bank.questionOf.length);
  return (confidence: ArrayLike<number>): readonly number[] => {
    for (const option of options)
      worth[option] = (1 + timesChosen[option]) * Math.max(LEAST_DOUBT, 1 - confidence[option]);
    return options.sort(
      (a, b) => worth[b] - worth[a] || subjectOf[bank.questionOf[a]] - subjectOf[bank.questionOf[b]] || a - b,
    );
  };
}
