/** The student's share correct in the subject so far. The subject's own share counts as one answer of theirs. */
import type { Model } from '@/lib/analysis/models/model';
import { bySubject, forEachStep, meanCorrect } from '@/lib/analysis/models/per-subject/by-subject';

export const averageResponse: Model = ({ training }) => ({
  predict: bySubject(training, (known) => {
    const share = meanCorrect(known);
    return (sequences) => {
      const chances = new Float64Array(sequences.correct.length);
      let [right, answered] = [0, 0];
      forEachStep(sequences, (step, before) => {
        if (before === 0) [right, answered] = [share, 1];
        chances[step] = right / answered;
        if (sequences.correct[step] < 0) return;
        right += sequences.correct[step];
        answered += 1;
      });
      return chances;
    };
  }),
});
