/** Bayesian knowledge tracing: per subject, a hidden Markov model of not knowing it, then knowing it. */
import { chancesCorrect, fitBkt } from '@/lib/analysis/diagnosis/bkt';
import type { Model } from '@/lib/analysis/models/model';
import type { Dataset } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { bySubject } from './by-subject';

export const bkt: Model = ({ training, random }) => fitSubjects(training, random);

export function fitSubjects(training: Dataset, random: Random) {
  let unsettled = 0;
  const predict = bySubject(training, (known) => {
    const model = fitBkt(known, random);
    unsettled += Number(!model.converged);
    return (sequences) => chancesCorrect(model, sequences);
  });
  return { predict, warnings: unsettled ? [`EM did not converge in ${unsettled} of BKT's subjects.`] : [] };
}
