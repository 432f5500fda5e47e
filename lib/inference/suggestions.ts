/** Ranks the named misconceptions for a wrong option, with weights learned from the course's own labels. */
import type { Links, Suggestion } from '@/lib/data/analysis';
import { wrongOptions, type Bank } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Guidance } from '@/lib/data/guidance';
import { Likeness } from './likeness';
import { fitWeights, oddsOf, priorShift } from './suggesting/choice-model';
import { examplesOf, featuresOf, spread } from './suggesting/examples';
import { FEATURES, Resemblance } from './suggesting/resemblance';

/** Each option that is learned from is compared with every label, so more labels mean fewer of them. */
const COMPARISONS = 1_000_000;
const LEARNED_FROM = { fewest: 40, most: 500 };

export interface Suggester {
  /** Learns from the guidance. The probabilities leave room for an error that nobody has named, or none. */
  suggest(guidance: Guidance): (option: number) => Suggestion[];
}

/** Reads the bank's wording once. `links` are a run's, and bring in the responses. */
export function createSuggester(bank: Bank, links?: Links): Suggester {
  const likeness = new Likeness(bank);
  return {
    suggest(guidance) {
      const { labels, unnameable, rejections } = guidance;
      const resemblance = new Resemblance(likeness, links, labels);
      const { names } = resemblance;
      const closed = new Set(unnameable);
      const rejected = groupBy(rejections, ({ option }) => option);
      const candidatesFor = (option: number) =>
        closed.has(option)
          ? []
          : resemblance
              .candidatesFor(option)
              .filter(
                ({ misconception }) =>
                  !rejected.get(option)?.some((no) => no.misconception === names[misconception]),
              );

      const count = Math.max(LEARNED_FROM.fewest, Math.min(LEARNED_FROM.most, COMPARISONS / labels.length));
      const labelled = new Set(labels.map(({ option }) => option));
      const open = spread(
        wrongOptions(bank).filter((option) => !labelled.has(option) && !closed.has(option)),
        count / 2,
      );
      const begun = new Set(resemblance.labels.map(({ question }) => question));
      const withSiblings =
        open.filter((option) => begun.has(bank.questionOf[option])).length / Math.max(1, open.length);
      const examples = examplesOf(bank, resemblance, guidance, count, withSiblings);
      const weights = fitWeights(examples, Object.values(FEATURES));
      const shift = priorShift(
        examples,
        open.map((option) => featuresOf(candidatesFor(option))),
        weights,
      );

      return (option) => {
        const candidates = candidatesFor(option);
        const odds = oddsOf(featuresOf(candidates), weights);
        const total = odds.reduce((sum, each) => sum + each, 1 / shift);
        return candidates
          .map(({ misconception }, c) => ({
            misconception: names[misconception],
            probability: odds[c] / total,
          }))
          .sort((a, b) => b.probability - a.probability);
      };
    },
  };
}
