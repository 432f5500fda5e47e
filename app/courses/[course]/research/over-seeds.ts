import { deviation, mean } from '@/lib/analysis/metrics/summaries';
import type { ComparisonReport } from '@/lib/data/research/comparison';

/** A row per method and k. */
export function overSeeds({ stability, clusterings }: ComparisonReport) {
  return stability.map(({ method, k, ari }) => {
    const each = clusterings.filter((one) => one.method === method && one.k === k);
    const summary = (name: 'clusters' | 'ari' | 'fowlkesMallows') => {
      const values = each.flatMap((one) => one[name] ?? []);
      return values.length > 0 ? { mean: mean(values), deviation: deviation(values) } : {};
    };
    return {
      method,
      k,
      each,
      stability: ari,
      clusters: summary('clusters'),
      ari: summary('ari'),
      fowlkesMallows: summary('fowlkesMallows'),
    };
  });
}
