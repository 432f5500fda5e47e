import { group } from 'd3-array';
import { clustersFile } from '@/lib/data/research/comparison';
import type { Actor } from '@/lib/store/accounts/access';
import { comparisonFile, type Comparison } from '@/lib/store/runs/comparisons';

/** Each file that can be downloaded, with the stored ones that it is made of. */
export function filesOf({ files, report }: Comparison): Map<string, string[]> {
  const parts = [...new Set(report?.clusterings.map(clustersFile))].filter((part) => files.includes(part));
  return group([...files.filter((name) => !name.includes('/')), ...parts], (name) => name.split('/')[0]);
}

/** Stored CSV files as one, under the header of the first. */
export async function* joined(actor: Actor, courseId: string, run: Comparison, parts: string[]) {
  for (const [i, part] of parts.entries()) {
    let hasHeader = i > 0;
    for await (const piece of comparisonFile(actor, courseId, run.number, part)) {
      yield hasHeader ? piece.slice(piece.indexOf('\n') + 1) : piece;
      hasHeader = false;
    }
  }
}
