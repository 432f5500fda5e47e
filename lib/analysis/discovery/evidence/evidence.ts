/** Combines what the bank and one set of students say about which options share a misconception. */
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { Clustering } from '@/lib/analysis/discovery/clustering/clustering';
import { consensus } from '@/lib/analysis/discovery/clustering/consensus';
import type { Constraints } from '@/lib/analysis/discovery/clustering/constraints';
import { GibbsSampler } from '@/lib/analysis/discovery/clustering/gibbs-sampler';
import { LatentClassModel } from '@/lib/analysis/discovery/clustering/latent-class-model';
import type { MethodPart } from '@/lib/analysis/discovery/method';
import type { Advance } from '@/lib/analysis/discovery/stages';
import { logit } from '@/lib/analysis/statistics/logistic';
import { priorLogOdds, type OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import type { Links } from '@/lib/data/analysis';
import { buildLinks, linksOf } from '@/lib/data/links';
import type { Random } from '@/lib/data/random';
import { scorePairs, type PairScores } from './pair-scores';
import { EVIDENCE_SOURCES } from './registry';

/** A small course is less certain and its sweeps are cheap, so it gets more sweeps and more chains. */
const SWEPT_RESPONSES = 1_000_000;
const SAMPLED_SWEEPS = { fewest: 8, most: 80 };
const MOST_CHAINS_PER_START = 2;
const BURN_IN_SWEEPS = 16;
const KEPT_LINKS = 40;

export class Evidence {
  private readonly pairs: PairScores;
  private readonly latentClasses?: LatentClassModel;

  constructor(
    options: readonly number[],
    private readonly similarity: OptionSimilarity,
    private readonly baseline: AbilityBaseline,
    without: readonly MethodPart[],
  ) {
    const sources = Object.entries(EVIDENCE_SOURCES).filter(
      ([name]) => !without.some((part) => part === name),
    );
    this.pairs = scorePairs(
      { options, similarity, baseline },
      sources.map(([, source]) => source),
    );
    if (baseline.data.answer.length > 0 && !without.includes('latent-classes'))
      this.latentClasses = new LatentClassModel(baseline, options);
  }

  /** Pools the Gibbs sampler's chains. Half start from a clustering of the pair scores, and half from `start`. */
  cluster(
    constraints: Constraints,
    start: number[][] | undefined,
    random: Random,
    advance: Advance,
  ): Clustering {
    const byPairs = new Clustering(consensus(this.pairs, []), constraints);
    if (!this.latentClasses) return byPairs;
    const { questionOf, answer } = this.baseline.data;
    const affordable = Math.max(SAMPLED_SWEEPS.fewest, Math.round(SWEPT_RESPONSES / answer.length));
    const sweeps = { burnIn: BURN_IN_SWEEPS, sampled: Math.min(SAMPLED_SWEEPS.most, affordable) };
    const chainsPerStart = Math.min(MOST_CHAINS_PER_START, Math.ceil(affordable / SAMPLED_SWEEPS.most));
    const starts = Array.from({ length: chainsPerStart }, () => [
      byPairs.groups,
      start ?? byPairs.groups,
    ]).flat();
    const sampler = new GibbsSampler(this.latentClasses, this.pairs, constraints, questionOf, random);
    const samples = starts.flatMap((groups, chain) =>
      sampler.run(groups, sweeps, (fraction) => advance((chain + fraction) / starts.length)),
    );
    return new Clustering(consensus(this.pairs, samples), constraints);
  }

  /** What responses add to subjects and wording, for each option's likeliest partners. */
  linksOf({ graph }: Clustering): Links {
    const { similarity } = this;
    return buildLinks(graph.start.length - 1, (option) =>
      linksOf(graph, option)
        .sort(([, a], [, b]) => b - a)
        .slice(0, this.baseline.data.answer.length > 0 ? KEPT_LINKS : 0)
        .map(
          ([other, probability]) =>
            [
              other,
              logit(Math.min(0.99, probability)) - priorLogOdds(similarity.agreement(option, other)),
            ] as const,
        )
        .filter(([, weight]) => Math.abs(weight) > 0.05),
    );
  }
}
