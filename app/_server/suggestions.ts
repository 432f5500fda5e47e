import type { ExplainedSuggestion } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';
import { guidanceOf } from '@/lib/db/decisions';
import type { Findings } from '@/lib/db/findings';
import type { ShownCluster } from '@/lib/db/overlay';
import { Adviser } from '@/lib/inference/adviser';
import { Likeness } from '@/lib/inference/likeness';
import { createSuggester } from '@/lib/inference/suggestions';
import { derived, sharedDerived } from './derived';

/** Long enough for the page to be sent first: the weights are refitted while the expert reads it. */
const REFIT_AFTER_MS = 150;

export const likenessOf = sharedDerived('likeness', (bank: Bank) => new Likeness(bank));

const adviserFor = derived(
  (bank: Bank, result: Findings['result']) =>
    new Adviser(createSuggester(bank, result?.links, likenessOf(bank)), (refit) =>
      setTimeout(refit, REFIT_AFTER_MS),
    ),
);

export const suggesting = derived((findings: Findings) => ({
  suggest: adviserFor(findings.bank, findings.result).advise(guidanceOf(findings.decisions, 'named')),
  named: new Map(findings.clusters.map((cluster) => [cluster.name, cluster])),
}));

export type ShownSuggestion = ExplainedSuggestion & { cluster: ShownCluster };

/** The named misconceptions that an unlabelled option most probably shows. */
export function suggestionsFor(findings: Findings, option: number): ShownSuggestion[] {
  if (findings.decisions.labels.length === 0) return [];
  const { suggest, named } = suggesting(findings);
  return suggest(option).flatMap((suggestion) => {
    const cluster = named.get(suggestion.misconception);
    return cluster ? { ...suggestion, cluster } : [];
  });
}
