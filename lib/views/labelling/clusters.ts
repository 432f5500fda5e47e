import { sum } from 'd3-array';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { spansQuestions, timesChosen } from '@/lib/views/options';

const ranking = memoByIdentity(({ clusters }: CourseView['findings'], data: CourseView['data']) => {
  const counts = timesChosen(data);
  return clusters
    .filter(({ name, members }) => name !== null || members.length > 0)
    .map((cluster) => ({
      cluster,
      tier: cluster.status === 'supported' ? 0 : diagnosticOptionsOf(cluster).tentative ? 2 : 1,
      recurs: spansQuestions(data, cluster),
      chosen: sum(cluster.members, ({ option }) => counts[option]),
    }))
    .sort(
      (a, b) =>
        a.tier - b.tier ||
        Number(b.recurs) - Number(a.recurs) ||
        b.chosen - a.chosen ||
        b.cluster.members.length - a.cluster.members.length,
    )
    .map(({ cluster }) => cluster);
});

/** Supported, then named, then tentative; within each, those that span questions, by the wrong answers behind them. */
export function rankedClusters({ findings, data }: CourseView): ShownCluster[] {
  return ranking(findings, data);
}
