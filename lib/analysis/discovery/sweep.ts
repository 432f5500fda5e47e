/** One method's clusterings for several seeds and numbers of clusters, all made without labels. */
import { agreement, groupFinder } from '@/lib/analysis/metrics/agreement';
import { mean } from '@/lib/analysis/metrics/summaries';
import type { Progress, Settings } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import type { ClusteringResult, ClusteringSettings } from '@/lib/data/research/comparison';
import { discover, optionsToCluster } from './analyze';
import { contingencyOf } from './contingency';
import { AnswerKey } from './scores';

/** Yields after each seed, with all that has been found so far. */
export async function* sweep(
  data: Dataset,
  common: Omit<Settings, 'seed' | 'k'>,
  { ks, seeds }: Pick<ClusteringSettings, 'ks' | 'seeds'>,
  reference: Label[],
  onProgress?: (progress: Progress) => void,
) {
  const { method } = common;
  const found: (ClusteringResult & { groups: number[][] })[] = [];
  const clustered = optionsToCluster(data, common);
  const wanted = new Set(clustered);
  const key = new AnswerKey(
    data,
    reference.filter(({ option }) => wanted.has(option)),
  );
  const baselines = key.canScore
    ? key.baselines.map(({ name, numbers }) => ({ name, ...agreement(key.truth, numbers) }))
    : [];
  for (const [done, seed] of seeds.entries()) {
    // Only the last step depends on k, so one run serves all of its values.
    const { unguided } = await discover(data, {
      settings: { ...common, seed, k: ks[0] ?? undefined },
      onProgress: ({ stage, fraction, losses }) =>
        onProgress?.({ stage: `Seed ${seed}: ${stage}`, fraction: (done + fraction) / seeds.length, losses }),
    });
    for (const k of ks) {
      const groups = unguided(k ?? undefined);
      const scores = key.canScore && {
        ...agreement(key.truth, key.numbersIn(groups)),
        contingency: contingencyOf(key.labelOf, groupFinder(groups)),
      };
      found.push({ method, k, seed, clusters: groups.length, groups, ...scores });
    }
    const stability = ks.map((k) => ({
      method,
      k,
      ari: stabilityOf(
        clustered,
        found.filter((each) => each.k === k),
      ),
    }));
    yield { seed, found, stability, labelledOptions: key.truth.length, baselines };
  }
}

function stabilityOf(options: number[], clusterings: { groups: number[][] }[]): number | undefined {
  const numbers = clusterings.map(({ groups }) => options.map(groupFinder(groups)));
  const pairs = numbers.flatMap((one, i) => numbers.slice(i + 1).map((other) => agreement(one, other).ari));
  return pairs.length > 0 ? mean(pairs) : undefined;
}
