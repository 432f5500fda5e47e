import { setTimeout } from 'node:timers/promises';
import { Adviser } from '@/lib/analysis/suggestions/adviser';
import { createSuggester } from '@/lib/analysis/suggestions/suggestions';
import { OptionSimilarity, readingWording } from '@/lib/analysis/wording/option-similarity';
import type { ExplainedSuggestion } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';
import { logFault } from '@/lib/runtime/log';
import { memoByIdentity, sharedMemo } from '@/lib/runtime/memoize';
import { runInSlices } from '@/lib/runtime/time-slicing';
import { guidanceOf } from '@/lib/store/labelling/decisions';
import type { Findings } from '@/lib/store/labelling/findings';
import type { ShownCluster } from '@/lib/store/labelling/overlay';

/** Long enough for the page to be sent first: the weights are refitted while the expert reads it. */
const REFIT_AFTER_MS = 150;

export const similarityOf = sharedMemo(
  'likeness',
  async (bank: Bank) => new OptionSimilarity(bank, await runInSlices(readingWording(bank))),
);

const adviserFor = memoByIdentity(
  async (bank: Bank, result: Findings['result']) =>
    new Adviser(createSuggester(bank, result?.links, await similarityOf(bank)), (refit) =>
      setTimeout(REFIT_AFTER_MS)
        .then(() => runInSlices(refit))
        .catch((error: unknown) => logFault('refitting suggestions failed', error)),
    ),
);

export const suggesting = memoByIdentity(async ({ bank, result, decisions, clusters }: Findings) => ({
  suggest: await runInSlices((await adviserFor(bank, result)).advising(guidanceOf(decisions, 'named'))),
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
