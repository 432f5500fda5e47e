/** Ranks the named misconceptions for a wrong option, with weights learned from the course's own labels. */
import type { Links, Suggestion } from '@/lib/data/analysis';
import { wrongOptions, type Bank } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Guidance } from '@/lib/data/guidance';
import { Likeness } from './likeness';
import { fitWeights, oddsOf, type Example } from './suggesting/choice-model';
import { FEATURES, Resemblance, type Candidate } from './suggesting/resemblance';

/** Each option that is learned from is compared with every label, so more labels mean fewer of them. */
const COMPARISONS = 1_500_000;
const LEARNED_FROM = { fewest: 60, most: 600 };
/** The share of examples that are shown with their own misconception taken away. */
const WITHOUT_OWN = 0.25;

export interface Suggester {
  /** Learns from the guidance. The probabilities leave room for an error that nobody has named, or none. */
  suggest(guidance: Guidance): (option: number) => Suggestion[];
}

/** Reads the bank's wording once. `links` are a run's, and bring in the responses. */
export function createSuggester(bank: Bank, links?: Links): Suggester {
  const likeness = new Likeness(bank);
  return {
    suggest({ labels, unnameable, rejections }) {
      const resemblance = new Resemblance(likeness, links, labels);
      const rejected = groupBy(rejections, ({ option }) => option);
      const allowed = (option: number) =>
        resemblance
          .candidatesFor(option)
          .filter(
            ({ misconception }) =>
              !rejected.get(option)?.some((no) => no.misconception === resemblance.names[misconception]),
          );

      const sampleSize = Math.max(
        LEARNED_FROM.fewest,
        Math.min(LEARNED_FROM.most, COMPARISONS / labels.length),
      );
      const examples = spread(resemblance.labels, sampleSize).flatMap(({ option, misconception }, i) =>
        examplesOf(resemblance.candidatesFor(option, i % 2 === 0), misconception),
      );
      const weights = fitWeights(examples, Object.values(FEATURES));
      const odds = (candidates: Candidate[]) =>
        oddsOf(
          candidates.map(({ features }) => features),
          weights,
        );

      const closed = new Set(unnameable);
      const decided = new Set([...unnameable, ...labels.map(({ option }) => option)]);
      const open = spread(
        wrongOptions(bank).filter((option) => !decided.has(option)),
        sampleSize / 2,
      );
      const shift = priorShift(
        examples,
        open.map((option) => sum(odds(allowed(option)))),
      );

      return (option) => {
        const candidates = closed.has(option) ? [] : allowed(option);
        const own = odds(candidates);
        const total = sum(own) + 1 / shift;
        return candidates
          .map(({ misconception }, c) => ({
            misconception: resemblance.names[misconception],
            probability: own[c] / total,
          }))
          .sort((a, b) => b.probability - a.probability);
      };
    },
  };
}

/** A labelled option as it is, and as it would be had nobody named its error. */
function examplesOf(candidates: Candidate[], misconception: number): Example[] {
  const features = candidates.map((candidate) => candidate.features);
  const right = candidates.findIndex((candidate) => candidate.misconception === misconception);
  if (right < 0) return [{ candidates: features, right, weight: 1 }];
  return [
    { candidates: features, right, weight: 1 - WITHOUT_OWN },
    { candidates: features.toSpliced(right, 1), right: -1, weight: WITHOUT_OWN },
  ];
}

/**
 * People label some errors fully and others not at all, so a named error is rarer among the options left
 * than among the examples. Estimates by what factor its odds differ, by EM on those options' summed odds.
 */
function priorShift(examples: Example[], totals: number[]): number {
  const weightOf = (named: boolean) =>
    sum(examples.filter(({ right }) => right >= 0 === named).map(({ weight }) => weight)) + 1;
  const taught = weightOf(true) / weightOf(false);
  let shift = 1;
  for (let round = 0; round < 50; round++) {
    const named = sum(totals.map((total) => (shift * total) / (1 + shift * total)));
    shift = (named + 1) / (totals.length - named + 1) / taught;
  }
  return shift;
}

/** About `count` of the items, evenly spaced. */
function spread<Item>(items: Item[], count: number): Item[] {
  const share = Math.min(1, count / items.length);
  return items.filter((_, i) => Math.floor((i + 1) * share) > Math.floor(i * share));
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
