import { guidanceOf } from '@/lib/db/decisions';
import type { Findings } from '@/lib/db/findings';
import { clustersCsv } from '@/lib/formats/write';

/** The clusters as the pages show them, with people's decisions laid over the run's. */
export function shownClustersCsv({ bank, clusters, decisions }: Findings): string {
  const shown = clusters.map(({ number, name, status, members }) => ({
    misconception: name ?? `cluster ${number}`,
    status: status === 'untested' ? 'suggested' : status,
    // NaN is written as an empty cell.
    members: members.map(({ option, confidence = NaN }) => ({ option, confidence })),
  }));
  return clustersCsv(bank, shown, guidanceOf(decisions, 'named').labels);
}
