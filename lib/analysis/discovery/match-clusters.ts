import { group } from 'd3-array';
import { NONE } from '@/lib/data/dataset';

/**
 * For each of `next`, the index of the cluster in `previous` that it continues, or NONE. It continues
 * the one with which it shares at least half the members of both; each is continued at most once.
 */
export function matchClusters(
  previous: readonly (readonly number[])[],
  next: readonly (readonly number[])[],
): number[] {
  const formerly = new Map(
    previous.flatMap((members, cluster) => members.map((option) => [option, cluster])),
  );
  const taken = new Set<number>();
  return next.map((members) => {
    for (const [cluster, shared] of group(members, (option) => formerly.get(option) ?? NONE)) {
      if (cluster === NONE || taken.has(cluster)) continue;
      if (2 * shared.length < Math.max(members.length, previous[cluster].length)) continue;
      taken.add(cluster);
      return cluster;
    }
    return NONE;
  });
}
