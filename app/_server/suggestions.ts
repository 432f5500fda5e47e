import { setTimeout } from 'node:timers/promises';
import type { ExplainedSuggestion } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';
import { guidanceOf } from '@/lib/db/decisions';
import type { Findings } from '@/lib/db/findings';
import { logFault } from '@/lib/db/log';
import type { ShownCluster } from '@/lib/db/overlay';
import { paced } from '@/lib/db/pace';
import { Adviser } from '@/lib/inference/adviser';
import { Likeness, readingWording } from '@/lib/inference/likeness';
import { createSuggester } from '@/lib/inference/suggestions';
import { derived, sharedDerived } from './derived';

/** Long enough for the page to be sent first: the weights are refitted while the expert reads it. */
const REFIT_AFTER_MS = 150;

export const likenessOf = sharedDerived(
  'likeness',
  async (bank: Bank) => new Likeness(bank, await paced(readingWording(bank))),
);

const adviserFor = derived(
  async (bank: Bank, result: Findings['result']) =>
    new Adviser(createSuggester(bank, result?.links, await likenessOf(bank)), (refit) =>
      setTimeout(REFIT_AFTER_MS)
        .then(() => paced(refit))
        .catch((error: unknown) => logFault('refitting suggestions failed', error)),
    ),
);

export const suggesting = derived(async ({ bank, result, decisions, clusters }: Findings) => ({
  suggest: await paced((await adviserFor(bank, result)).advising(guidanceOf(decisions, 'named'))),
  named: new Map(clusters.map((cluster) => [cluster.name, cluster])),
}));

export type ShownSuggestion = ExplainedSuggestion & { cluster: ShownCluster };

/** The named misconceptions that an unlabelled option most probably shows. */
export async function suggestionsFor(findings: Findings, option: number): Promise<ShownSuggestion[]> {
  if (findings.decisions.labels.length === 0) return [];
  const { suggest, named } = await suggesting(findings);
  return suggest(option).flatMap((suggestion) => {
    const cluster = named.get(suggestion.misconception);
    return cluster ? { ...suggestion, cluster } : [];
  });
}
