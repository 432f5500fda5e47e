import type { Bank } from '@/lib/data/dataset';
import { read } from '@/lib/store/db/connection';
import { loadResult, type NumberedCluster } from './results';
import { shownRuns } from './runs';

export interface ClusterChange {
  number: number;
  /** Absent in the run that did not have it. */
  before?: NumberedCluster['status'];
  after?: NumberedCluster['status'];
  joined: number[];
  left: number[];
}

/** How the last finished run's clusters differ from those of the one before. Undefined until there are two. */
export async function loadRunChanges(courseId: string, bank: Bank) {
  const runs = await shownRuns(read(), courseId, 2);
  if (runs.length < 2) return undefined;
  const [after, before] = await Promise.all(
    runs.map(
      async ({ id }) =>
        new Map((await loadResult(id, bank)).clusters.map((cluster) => [cluster.number, cluster])),
    ),
  );
  const changes = [...new Set([...after.keys(), ...before.keys()])].map((number): ClusterChange => {
    const [old, now] = [before.get(number), after.get(number)];
    return {
      number,
      before: old?.status,
      after: now?.status,
      joined: onlyIn(now, old),
      left: onlyIn(old, now),
    };
  });
  return {
    since: runs[1].number,
    changes: changes.filter(
      (each) => each.before !== each.after || each.joined.length + each.left.length > 0,
    ),
  };
}

function onlyIn(cluster?: NumberedCluster, other?: NumberedCluster): number[] {
  const shared = new Set(other?.members.map(({ option }) => option));
  return (cluster?.members ?? []).map(({ option }) => option).filter((option) => !shared.has(option));
}
