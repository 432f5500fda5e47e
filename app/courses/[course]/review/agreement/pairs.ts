import { group } from 'd3-array';
import { agreement } from '@/lib/analysis/metrics/agreement';
import { cohensKappa } from '@/lib/analysis/metrics/kappa';
import type { AttributedLabel } from '@/lib/store/labelling/attribution';

type Verdict = AttributedLabel['misconception'];

/** Every pair of experts who have labelled some of the same options, and how far they agree on those. */
export function pairsOfExperts(labels: AttributedLabel[]) {
  const experts = [...group(labels, ({ userId }) => userId).values()];
  return experts.flatMap((first, i) =>
    experts.slice(i + 1).flatMap((second) => {
      const theirs = new Map(second.map(({ option, misconception }) => [option, misconception]));
      const pairs = first
        .filter(({ option }) => theirs.has(option))
        .map(({ option, misconception }): [Verdict, Verdict] => [misconception, theirs.get(option) ?? null]);
      if (pairs.length === 0) return [];
      const groups = [0, 1].map((side) => groupsOf(pairs.map((pair) => pair[side])));
      // Where neither puts any two options together there is nothing to compare, though ARI would be 1.
      const comparable = groups.some((numbers) => new Set(numbers).size < numbers.length);
      const ari = comparable ? agreement(groups[0], groups[1]).ari : NaN;
      return { names: [first[0].by, second[0].by], options: pairs.length, ...cohensKappa(pairs), ari };
    }),
  );
}

/** An option with no nameable error is a group of its own. */
function groupsOf(verdicts: Verdict[]): number[] {
  const numbers = new Map(verdicts.map((verdict, i) => [verdict, i]));
  return verdicts.map((verdict, i) => (verdict === null ? i : (numbers.get(verdict) ?? i)));
}
