/** One chance of a correct answer per subject. */
import type { Model } from '@/lib/analysis/models/model';
import { bySubject, meanCorrect } from './by-subject';

export const bernoulli: Model = ({ training }) => ({
  predict: bySubject(training, (known) => {
    const share = meanCorrect(known);
    return ({ correct }) => correct.map(() => share);
  }),
});
