import { clustersFile } from '@/lib/data/research/comparison';
import type { Actor } from '@/lib/store/accounts/access';
import { comparisonFile, type Comparison } from '@/lib/store/runs/comparisons';

/** Each file that can be downloaded, with the stored ones that it is made of. */
export function filesOf({ files, report }: Comparison): Map<string, string[]> {
  const offered = new Map(files.filter((name) => !name.includes('/')).map((name) => [name, [name]]));
  for (const part of new Set(report?.clusterings.map(clustersFile))) {
    const [name] = part.split('/');
    if (files.includes(part)) offered.set(name, [...(offered.get(name) ?? []), part]);
  }
  return offered;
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
