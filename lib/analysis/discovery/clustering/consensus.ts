import type { PairScores } from '@/lib/analysis/discovery/evidence/pair-scores';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import type { Links } from '@/lib/data/analysis';
import { NONE } from '@/lib/data/dataset';
import { Groups, ownersOf } from '@/lib/data/groups';
import { buildLinks } from '@/lib/data/links';
import { Tally } from '@/lib/data/tally';
import type { Sample } from './gibbs-sampler';

const NEGLIGIBLE = 0.005;

/**
 * The probability that two options are one error, as a symmetric graph. In a sample where either is in a
 * firm cluster, the holders decide; in the others, what is known of the pair alone does.
 */
export function consensus(ties: PairScores, samples: Sample[]): Links {
  const size = ties.start.length - 1;
  const clusters = samples.map((sample) => new Groups(sample));
  const owner = ownersOf(ties.start);
  const incoming = new Groups(ties.other, size);
  const [logOdds, views, together] = [0, 1, 2].map(() => new Tally(size));

  return buildLinks(size, (option) => {
    [logOdds, views, together].forEach((tally) => tally.clear());
    // A pair is seen from both of its options, with slightly different counts.
    const view = (other: number, at: number) => {
      logOdds.add(other, ties.weight[at]);
      views.add(other, 1);
    };
    for (let at = ties.start[option]; at < ties.start[option + 1]; at++) view(ties.other[at], at);
    for (const at of incoming.of(option)) view(owner[at], at);

    const loose = samples.filter((sample) => sample[option] === NONE);
    for (const other of logOdds.keys) {
      let bothLoose = 0;
      for (const sample of loose) if (sample[other] === NONE) bothLoose++;
      const share = samples.length > 0 ? bothLoose / samples.length : 1;
      together.add(other, share * sigmoid(logOdds.get(other) / views.get(other)));
    }
    samples.forEach((sample, i) => {
      if (sample[option] === NONE) return;
      for (const other of clusters[i].of(sample[option]))
        if (other !== option) together.add(other, 1 / samples.length);
    });
    return together.keys
      .filter((other) => together.get(other) > NEGLIGIBLE)
      .map((other) => [other, together.get(other)]);
  });
}
