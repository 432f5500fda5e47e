import { group } from 'd3-array';
import { analyze } from '@/lib/analysis/discovery/analyze';
import type { MethodPart } from '@/lib/analysis/discovery/method';
import { DEFAULT_SETTINGS, type Analysis, type Settings } from '@/lib/data/analysis';
import type { Label } from '@/lib/data/guidance';
import type { LabelledCourse } from './courses';

/** A run that the labels only score. */
export function run(
  { data, labels }: LabelledCourse,
  settings: Partial<Settings> = {},
  without: MethodPart[] = [],
): Promise<Analysis> {
  return analyze(data, { settings: { ...DEFAULT_SETTINGS, ...settings }, reference: labels, without });
}

/** With seeds from 1, one after another. */
export async function overSeeds<Result>(
  count: number,
  work: (seed: number) => Promise<Result>,
): Promise<Result[]> {
  const results = [];
  for (let seed = 1; seed <= count; seed++) results.push(await work(seed));
  return results;
}

export function ariOf({ report }: Analysis): number {
  return report.clustering?.ari ?? NaN;
}

/** The share of labelled options in supported clusters, and of those clusters' members that have their commonest label. */
export function supportOf({ clusters }: Analysis, labels: Label[]): { coverage: number; purity: number } {
  const nameOf = new Map(labels.map(({ option, misconception }) => [option, misconception]));
  let [members, labelled, right] = [0, 0, 0];
  for (const cluster of clusters.filter(({ status }) => status === 'supported')) {
    const names = cluster.members.flatMap(({ option }) => nameOf.get(option) ?? []);
    members += cluster.members.length;
    labelled += names.length;
    right += Math.max(0, ...[...group(names, (name) => name).values()].map(({ length }) => length));
  }
  return { coverage: labelled / nameOf.size, purity: right / members };
}
