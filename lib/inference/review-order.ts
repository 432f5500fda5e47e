import type { Bank } from '@/lib/data/dataset';
import { narrowestSubjects } from '@/lib/data/subjects';

/** Even an option that a run is sure of is worth this share of a look. */
const LEAST_DOUBT = 0.1;

/**
 * Orders options by how often they were chosen, times how unsure Misstep is of their name. Equals stand by
 * subject and question, so that an expert stays in one topic.
 */
export function reviewOrder(
  bank: Bank,
  options: readonly number[],
  timesChosen: ArrayLike<number>,
  confidenceOf: (option: number) => number,
): number[] {
  const subjectOf = narrowestSubjects(bank);
  const worth = new Float64Array(bank.questionOf.length);
  for (const option of options)
    worth[option] = (1 + timesChosen[option]) * Math.max(LEAST_DOUBT, 1 - confidenceOf(option));
  return options.toSorted(
    (a, b) => worth[b] - worth[a] || subjectOf[bank.questionOf[a]] - subjectOf[bank.questionOf[b]] || a - b,
  );
}
