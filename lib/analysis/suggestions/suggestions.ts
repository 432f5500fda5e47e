/** Ranks the named misconceptions for a wrong option, with weights learned from the course's own labels. */
import { group } from 'd3-array';
import { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import type { ExplainedSuggestion, Links, Suggestion } from '@/lib/data/analysis';
import { wrongOptions, type Bank } from '@/lib/data/dataset';
import type { Guidance, Label } from '@/lib/data/guidance';
import { finished, mapping, type Steps } from '@/lib/data/steps';
import { fittingWeights, oddsOf, priorShift } from './choice-model';
import { trainingExamples, featuresOf, spread } from './examples';
import { reasonsFor } from './reasons';
import { FEATURES, Resemblance, type Candidate } from './resemblance';

/** Each training example is compared with every label, so a course with more labels gets fewer examples. */
const COMPARISONS = 1_000_000;
const LEARNED_FROM = { fewest: 40, most: 500 };

/** How much each feature counts in a course. It changes slowly, and takes far longer to find than to use. */
export interface Learned {
  weights: number[];
  shift: number;
}

export interface Suggester {
  /** Learns from the guidance. The probabilities leave room for an error that nobody has named, or none. */
  suggest(guidance: Guidance): (option: number) => Suggestion[];
  learning(guidance: Guidance): Steps<Learned>;
  /** The best few with their reasons, from the labels as they are now and weights that may be older. */
  explain(guidance: Guidance, learned: Learned): (option: number, most: number) => ExplainedSuggestion[];
}

/** Reads the bank's wording once. `links` are a run's, and bring in the responses. */
export function createSuggester(
  bank: Bank,
  links?: Links,
  similarity = new OptionSimilarity(bank),
): Suggester {
  let resemblance: Resemblance | undefined;
  const rankerFor = (guidance: Guidance) => {
    resemblance = new Resemblance(similarity, links, guidance.labels, resemblance);
    return new Ranker(bank, resemblance, guidance);
  };
  return {
    suggest(guidance) {
      const ranker = rankerFor(guidance);
      const learned = finished(ranker.learning());
      return (option) =>
        ranker
          .rank(option, learned)
          .map(({ misconception, probability }) => ({ misconception, probability }));
    },
    learning: (guidance) => rankerFor(guidance).learning(),
    explain(guidance, learned) {
      const ranker = rankerFor(guidance);
      return (option, most) =>
        ranker
          .rank(option, learned)
          .slice(0, most)
          .map(({ candidate, ...suggestion }) => ({
            ...suggestion,
            reasons: reasonsFor(candidate),
            example: ranker.resemblance.closestLabel(option, candidate.misconception),
          }));
    },
  };
}

/** Learns weights and ranks misconceptions, for one state of the guidance. */
class Ranker {
  private readonly closed: Set<number>;
  private readonly rejected: Map<number, Label[]>;

  constructor(
    private readonly bank: Bank,
    readonly resemblance: Resemblance,
    private readonly guidance: Guidance,
  ) {
    this.closed = new Set(guidance.unnameable);
    this.rejected = group(guidance.rejections, ({ option }) => option);
  }

  *learning(): Steps<Learned> {
    const { bank, resemblance, guidance } = this;
    const count = Math.max(
      LEARNED_FROM.fewest,
      Math.min(LEARNED_FROM.most, COMPARISONS / guidance.labels.length),
    );
    const labelled = new Set(guidance.labels.map(({ option }) => option));
    const open = spread(
      wrongOptions(bank).filter((option) => !labelled.has(option) && !this.closed.has(option)),
      count / 2,
    );
    const labelledQuestions = new Set(resemblance.labels.map(({ question }) => question));
    const withSiblings =
      open.filter((option) => labelledQuestions.has(bank.questionOf[option])).length /
      Math.max(1, open.length);
    const examples = yield* trainingExamples(bank, resemblance, guidance, count, withSiblings);
    const weights = yield* fittingWeights(examples, Object.values(FEATURES));
    const cases = yield* mapping(open, (option) => featuresOf(this.candidatesFor(option)));
    return { weights, shift: priorShift(examples, cases, weights) };
  }

  rank(option: number, { weights, shift }: Learned): (Suggestion & { candidate: Candidate })[] {
    const candidates = this.candidatesFor(option);
    const odds = oddsOf(featuresOf(candidates), weights);
    const total = odds.reduce((sum, each) => sum + each, 1 / shift);
    return candidates
      .map((candidate, c) => ({
        candidate,
        misconception: this.resemblance.names[candidate.misconception],
        probability: odds[c] / total,
      }))
      .sort((a, b) => b.probability - a.probability);
  }

  private candidatesFor(option: number): Candidate[] {
    if (this.closed.has(option)) return [];
    const { names } = this.resemblance;
    const rejected = this.rejected.get(option) ?? [];
    return this.resemblance
      .candidatesFor(option)
      .filter(({ misconception }) => !rejected.some((no) => no.misconception === names[misconception]));
  }
}
