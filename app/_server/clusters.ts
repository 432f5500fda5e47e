import type { ShownCluster } from '@/lib/db/overlay';
import { derived } from './derived';
import type { CourseView } from './load';
import { timesChosen } from './options';

/** Nobody has named it and responses do not back it, so it may be no error at all. */
export function isTentative({ name, status }: ShownCluster): boolean {
  return name === null && status !== 'supported';
}

const ranking = derived(({ clusters }: CourseView['findings'], data: CourseView['data']) => {
  const counts = timesChosen(data);
  return clusters
    .filter(({ name, members }) => name !== null || members.length > 0)
    .map((cluster) => ({
      cluster,
      tier: cluster.status === 'supported' ? 0 : isTentative(cluster) ? 2 : 1,
      chosen: cluster.members.reduce((sum, { option }) => sum + counts[option], 0),
    }))
    .sort(
      (a, b) => a.tier - b.tier || b.chosen - a.chosen || b.cluster.members.length - a.cluster.members.length,
    )
    .map(({ cluster }) => cluster);
});

/** Supported, then named, then tentative; within each, those behind most wrong answers first. */
export function rankedClusters({ findings, data }: CourseView): ShownCluster[] {
  return ranking(findings, data);
}
