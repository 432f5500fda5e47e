import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import type { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';

/** One kind of evidence that two wrong options show the same misconception. Each is listed in `registry.ts`. */
export interface EvidenceSource {
  /**
   * What it compares. Evidence from the options' `content` is also the Gibbs sampler's prior. Evidence from who
   * chose them (`responses`) is not, since the sampler's likelihood already counts the responses.
   */
  reads: 'content' | 'responses';
  /** Gives a function that is called for one option after another. Each result is read before the next call. */
  prepare(input: EvidenceInput): (option: number) => OptionEvidence;
}

export interface EvidenceInput {
  /** The wrong options that are being clustered. */
  options: readonly number[];
  similarity: OptionSimilarity;
  /** Holds the responses of only those students whom the clustering may see. */
  baseline: AbilityBaseline;
}

export interface OptionEvidence {
  /** The options worth comparing with this one. Every source then scores the candidates of all sources. */
  candidates: number[];
  /** What to add to the log-odds that the two share a misconception: 0 where the source has nothing to say. */
  logBayesFactor(other: number): number;
}
