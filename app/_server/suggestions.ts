import { isDeepStrictEqual } from 'node:util';
import type { Guidance } from '@/lib/data/guidance';
import { guidanceOf } from '@/lib/db/decisions';
import type { Findings } from '@/lib/db/findings';
import type { ShownCluster } from '@/lib/db/overlay';
import { createSuggester, type Suggester } from '@/lib/inference/suggestions';
import { derived } from './derived';

const MOST_SHOWN = 3;
const LEAST_PROBABILITY = 0.01;

/** Kept per run and bank: a result is loaded anew whenever either changes. */
const learnerFor = derived((_: object, { bank, result }: Findings) => {
  const suggester = createSuggester(bank, result?.links);
  let last: { guidance: Guidance; suggest: ReturnType<Suggester['suggest']> } | undefined;
  // Learning is most of a decision's time, and editing an unnamed cluster teaches it nothing.
  return (guidance: Guidance) => {
    if (!last || !isDeepStrictEqual(last.guidance, guidance))
      last = { guidance, suggest: suggester.suggest(guidance) };
    return last.suggest;
  };
});

const suggesting = derived((findings: Findings) => ({
  suggest: learnerFor(findings.result ?? findings.bank, findings)(guidanceOf(findings.decisions, 'named')),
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
