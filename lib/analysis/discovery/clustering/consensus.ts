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
 * The probability that two options share a misconception, as a symmetric graph averaged over the samples. A sample
 * in which either is in an accepted cluster counts 1 if they are together, else 0. Any other counts their pair score.
 */
export function consensus(pairs: PairScores, samples: Sample[]): Links {
  const size = pairs.start.length - 1;
  const clusters = samples.map((sample) => new Groups(sample));
  const owner = ownersOf(pairs.start);
  const incoming = new Groups(pairs.other, size);
  const [logOdds, views, together] = [0, 1, 2].map(() => new Tally(size));

  return buildLinks(size, (option) => {
    [logOdds, views, together].forEach((tally) => tally.clear());
    // A pair is scored once from each of its options, with slightly different counts. The two are averaged.
    const view = (other: number, at: number) => {
      logOdds.add(other, pairs.weight[at]);
      views.add(other, 1);
    };
    for (let at = pairs.start[option]; at < pairs.start[option + 1]; at++) view(pairs.other[at], at);
    for (const at of incoming.of(option)) view(owner[at], at);

    const unassigned = samples.filter((sample) => sample[option] === NONE);
    for (const other of logOdds.keys) {
      let bothUnassigned = 0;
      for (const sample of unassigned) if (sample[other] === NONE) bothUnassigned++;
      const share = samples.length > 0 ? bothUnassigned / samples.length : 1;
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
