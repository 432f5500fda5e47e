import { matchClusters } from '@/lib/analysis/discovery/match-clusters';
import type { Cluster } from '@/lib/data/analysis';
import { NONE } from '@/lib/data/dataset';
import type { ShownCluster } from '@/lib/store/labelling/overlay';

/**
 * For each cluster of a new run, the existing number that it takes over: its misconception's, or else that of the
 * shown cluster whose members it mostly keeps. Undefined for a new cluster.
 */
export function continuedNumbers(
  clusters: Cluster[],
  numberOf: Map<string, number>,
  shown: ShownCluster[],
): (number | undefined)[] {
  const numbers = clusters.map(({ misconception }) =>
    misconception === undefined ? undefined : numberOf.get(misconception),
  );
  const taken = new Set(numbers);
  const free = shown.filter(({ number }) => !taken.has(number));
  const open = [...clusters.keys()].filter((i) => numbers[i] === undefined);
  const matches = matchClusters(
    free.map(optionsOf),
    open.map((i) => optionsOf(clusters[i])),
  );
  matches.forEach((match, j) => {
    if (match !== NONE) numbers[open[j]] = free[match].number;
  });
  return numbers;
}

function optionsOf({ members }: { members: { option: number }[] }): number[] {
  return members.map(({ option }) => option);
}
