import { group } from 'd3-array';
import type { Contingency } from '@/lib/data/research/comparison';

/** More than this of either cannot be read as a table. The downloads hold every option. */
const MOST_SHOWN = { labels: 20, clusters: 36 };

/** `groupOf` gives an option's cluster, counted from 0, or a negative number for none. */
export function contingencyOf(
  labelOf: Map<number, string>,
  groupOf: (option: number) => number,
): Contingency {
  const largest = <Key>(groups: Map<Key, number[]>) =>
    [...groups].sort(([, a], [, b]) => b.length - a.length);
  const rows = largest(group(labelOf.keys(), (option) => labelOf.get(option) as string)).slice(
    0,
    MOST_SHOWN.labels,
  );
  const ranked = rows.map(([, options]) =>
    largest(group(options, groupOf)).flatMap(([group]) => (group < 0 ? [] : group)),
  );
  // Each label's main cluster comes first, so that agreement shows as a diagonal.
  const columns = [...new Set([...ranked.flatMap((groups) => groups.slice(0, 1)), ...ranked.flat()])].slice(
    0,
    MOST_SHOWN.clusters,
  );
  const counts = rows.map(([, options]) => {
    const row = new Array<number>(columns.length + 2).fill(0);
    for (const group of options.map(groupOf)) {
      row[
        group < 0 ? columns.length + 1 : columns.includes(group) ? columns.indexOf(group) : columns.length
      ]++;
    }
    return row;
  });
  return { labels: rows.map(([label]) => label), clusters: columns.map((group) => group + 1), counts };
}
