/** A graph of the probabilities that two options are one error, and the groups cut from it. */
import { sum } from 'd3-array';
import type { Links, ClusterMember } from '@/lib/data/analysis';
import { locate, NONE } from '@/lib/data/dataset';
import { linksOf } from '@/lib/data/links';
import type { Constraints } from './constraints';
import { Linkage } from './linkage';

/** A little above what a shared subject gives. In a bank with wording, groups are not joined at a lower probability. */
const WEAKEST_WITH_WORDING = 0.15;
/** How many looser cuts are tried when the number of clusters is fixed. */
const TRIED_CUTS = 10;

export class Clustering {
  /** Every option is in one, lone options too. */
  readonly groups: number[][];
  private readonly linkage: Linkage;
  private readonly cut: number;

  constructor(
    readonly graph: Links,
    readonly constraints: Constraints,
  ) {
    this.linkage = new Linkage(graph, constraints);
    this.cut = this.linkage.bestCut(
      constraints.bank.questions.some(({ text }) => text) ? WEAKEST_WITH_WORDING : 0,
    );
    this.groups = this.linkage.groups(this.cut);
  }

  /**
   * The groups worth showing: named ones first, then by expected true pairs. `k` of them if asked, unless people
   * have named more.
   */
  clusters(k?: number): number[][] {
    if (k === undefined)
      return this.ranked(this.groups).filter((members) => this.isNamed(members) || this.hasEvidence(members));
    const { linkage } = this;
    const loosest = Math.max(0, Math.min(linkage.merges.length, linkage.groups(0).length - k));
    const best = Math.min(this.cut, loosest);
    const count = Math.max(k, this.constraints.names.length);
    return Array.from({ length: TRIED_CUTS + 1 }, (_, step) => {
      const clusters = this.ranked(
        linkage.groups(best + Math.round(((loosest - best) * step) / TRIED_CUTS)),
      ).slice(0, count);
      const pairs = sum(clusters, ({ length }) => (length * (length - 1)) / 2);
      const truePairs = sum(clusters, (members) => this.truePairs(members));
      return { clusters, score: linkage.expectedScore(truePairs, pairs) };
    }).reduce((chosen, next) => (next.score > chosen.score ? next : chosen)).clusters;
  }

  /** Most confident first. A member's confidence is its mean probability of being one error with the others. */
  members(options: readonly number[]): ClusterMember[] {
    const linkSums = this.linkSums(options);
    return options
      .map((option, i) => ({
        option,
        confidence:
          this.constraints.pinned[option] === NONE
            ? Math.min(0.999, linkSums[i] / Math.max(1, options.length - 1))
            : 1,
      }))
      .sort((a, b) => b.confidence - a.confidence);
  }

  private ranked(groups: number[][]): number[][] {
    return groups
      .map((members) => ({ members, named: Number(this.isNamed(members)), weight: this.truePairs(members) }))
      .sort((a, b) => b.named - a.named || b.weight - a.weight)
      .map(({ members }) => members);
  }

  /** Responses cannot link the options of one question to each other, so such a group needs their text. */
  private hasEvidence(members: readonly number[]): boolean {
    const places = members.map((option) => locate(this.constraints.bank, option));
    return places.slice(1).some(({ question, option }) => question !== places[0].question || option.text);
  }

  private isNamed(members: readonly number[]): boolean {
    return this.constraints.misconceptionOf(members) !== NONE;
  }

  /** How many of its pairs are expected to be one error. */
  private truePairs(members: readonly number[]): number {
    return sum(this.linkSums(members)) / 2;
  }

  private linkSums(options: readonly number[]): number[] {
    const inside = new Set(options);
    return options.map((option) =>
      sum(linksOf(this.graph, option), ([other, probability]) => (inside.has(other) ? probability : 0)),
    );
  }
}
