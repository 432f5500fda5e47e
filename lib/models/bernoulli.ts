/** One chance of a correct answer per subject. */
import { bySubject, shareCorrect } from './by-subject';
import type { Model } from './model';

export const bernoulli: Model = ({ training }) => ({
  predict: bySubject(training, (known) => {
    const share = shareCorrect(known);
    return ({ correct }) => correct.map(() => share);
  }),
});
