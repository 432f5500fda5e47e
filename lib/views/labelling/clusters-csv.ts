import { clustersCsv } from '@/lib/formats/writers/write';
import { guidanceOf } from '@/lib/store/labelling/decisions';
import type { Findings } from '@/lib/store/labelling/findings';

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
