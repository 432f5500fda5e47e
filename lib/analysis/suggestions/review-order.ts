import { wrongOptions, type Bank } from '@/lib/data/dataset';
import { narrowestSubjects } from '@/lib/data/subjects';

/** An option that a run is sure of still counts as this uncertain, so that a much-chosen one gets reviewed. */
const MIN_UNCERTAINTY = 0.1;

/**
 * Orders the wrong options by how often they were chosen, times how unsure Misstep is of their name. Equal ones
 * are ordered by subject and question, so that an expert stays in one topic.
 */
export function createReviewOrder(bank: Bank, timesChosen: ArrayLike<number>) {
  const subjectOf = narrowestSubjects(bank);
  // Each call starts from the last one's order, which a decision hardly disturbs.
  const options = wrongOptions(bank);
  const priority = new Float64Array(bank.questionOf.length);
  return (confidence: ArrayLike<number>): readonly number[] => {
    for (const option of options)
      priority[option] = (1 + timesChosen[option]) * Math.max(MIN_UNCERTAINTY, 1 - confidence[option]);
    return options.sort(
      (a, b) =>
        priority[b] - priority[a] || subjectOf[bank.questionOf[a]] - subjectOf[bank.questionOf[b]] || a - b,
    );
  };
}
