import { guidanceOf } from '@/lib/db/decisions';
import type { Findings } from '@/lib/db/findings';
import type { ShownCluster } from '@/lib/db/overlay';
import { createSuggester } from '@/lib/inference/suggestions';
import { derived } from './derived';

const MOST_SHOWN = 3;
const LEAST_PROBABILITY = 0.01;

/** Kept per run and bank: a result is loaded anew whenever either changes. */
const suggesterFor = derived((_: object, { bank, result }: Findings) => createSuggester(bank, result?.links));

const suggesting = derived((findings: Findings) => ({
  suggest: suggesterFor(findings.result ?? findings.bank, findings).suggest(
    guidanceOf(findings.decisions, 'named'),
  ),
  named: new Map(findings.clusters.map((cluster) => [cluster.name, cluster])),
}));

/** The named misconceptions that an unlabelled option most probably shows. */
export function suggestionsFor(
  findings: Findings,
  option: number,
): { cluster: ShownCluster; probability: number }[] {
  if (findings.decisions.labels.length === 0) return [];
  const { suggest, named } = suggesting(findings);
  return suggest(option)
    .slice(0, MOST_SHOWN)
    .flatMap(({ misconception, probability }) => {
      const cluster = named.get(misconception);
      return cluster && probability >= LEAST_PROBABILITY ? { cluster, probability } : [];
    });
}
