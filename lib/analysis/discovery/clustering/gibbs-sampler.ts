/**
 * Samples each option's cluster given all the others': the pairs' priors times the latent class model's
 * likelihood. It is an approximate Gibbs sampler, since many options move at once and each considers only a few
 * clusters.
 */
import { group, sum } from 'd3-array';
import { TYPICAL } from '@/lib/analysis/diagnosis/misconception-model';
import type { PairScores } from '@/lib/analysis/discovery/evidence/pair-scores';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import { NONE, optionsOf } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { Tally } from '@/lib/data/tally';
import type { Constraints } from './constraints';
import type { Hyperparameters, LatentClassModel } from './latent-class-model';

/** An option considers this many clusters besides its own. */
const CANDIDATES = 6;
/**
 * The next two move from `sparse` to `dense` with the share of the options that are in accepted clusters: in a course
 * that has many misconceptions, one more needs less evidence.
 * CONCENTRATION is the prior odds that an option starts a new cluster, against joining one of its partners' clusters.
 */
const CONCENTRATION = { sparse: 0.55, dense: 0.15 };
/** A cluster is accepted when its members' log-likelihood gains sum to this, which clusters of noise rarely reach. */
const MIN_GAIN = { sparse: 30, dense: 5 };
const SEARCH_STEP = { abilityEffect: 0.15, acts: 0.04 };

/** Per option: its cluster if that is accepted, else NONE. */
export type Sample = Int32Array;

interface Move {
  option: number;
  cluster: number;
  logWeight: number;
}

export class GibbsSampler {
  private hyperparameters: Hyperparameters = TYPICAL;
  /** Multiplies the prior of joining a cluster that holds a sibling: another option of the same question. */
  private siblingFactor = 1;
  private acceptedShare = 0.3;
  private readonly clusterOf: Int32Array;
  private readonly linkPrior: Float32Array;

  constructor(
    private readonly model: LatentClassModel,
    private readonly pairs: PairScores,
    private readonly constraints: Constraints,
    private readonly questionOf: Int32Array,
    private readonly random: Random,
  ) {
    this.clusterOf = new Int32Array(questionOf.length);
    this.linkPrior = pairs.prior.map(sigmoid);
  }

  /** Runs one chain from the given groups. The hyperparameters are fitted during the burn-in. */
  run(
    start: readonly (readonly number[])[],
    sweeps: { burnIn: number; sampled: number },
    onSweep: (fraction: number) => void,
  ): Sample[] {
    this.clusterOf.fill(NONE);
    this.assign(start.flatMap((members, cluster) => members.map((option) => ({ option, cluster }))));
    const samples: Sample[] = [];
    const total = sweeps.burnIn + sweeps.sampled;
    for (let sweep = 1; sweep <= total; sweep++) {
      this.model.setHyperparameters(this.hyperparameters);
      this.sweep();
      if (sweep > sweeps.burnIn) samples.push(this.sample());
      else if (sweep % 4 === 0) this.updateHyperparameters();
      onSweep(sweep / total);
    }
    return samples;
  }

  /** Applies the moves and renumbers the clusters: the named misconceptions first, then the rest. */
  private assign(moves: { option: number; cluster: number }[]): void {
    const { options, pinned, names } = this.constraints;
    for (const { option, cluster } of moves) this.clusterOf[option] = cluster;
    const numbers = new Map<number, number>();
    for (const option of options)
      if (pinned[option] !== NONE && this.clusterOf[option] !== NONE)
        numbers.set(this.clusterOf[option], pinned[option]);
    let next = names.length;
    for (const option of options) {
      const former = this.clusterOf[option];
      if (former !== NONE && !numbers.has(former)) numbers.set(former, next++);
      const cluster = pinned[option] !== NONE ? pinned[option] : (numbers.get(former) ?? next++);
      this.clusterOf[option] = this.allows(option, cluster) ? cluster : next++;
    }
  }

  /** A random half of the options move at once. If all did, two lone options would keep swapping clusters. */
  private sweep(): void {
    const { options, pinned } = this.constraints;
    const members = group(options, (option) => this.clusterOf[option]);
    const [affinity, prior] = [0, 1].map(
      () => new Tally(this.clusterOf.length + this.constraints.names.length),
    );
    const movers = options.filter((option) => pinned[option] === NONE && this.random.uniform() < 0.5);
    const moves = movers.map((option) => this.movesOf(option, affinity, prior));
    for (const [cluster, joiners] of group(moves.flat(), ({ cluster }) => cluster)) {
      if (cluster === NONE) continue;
      this.model.load(members.get(cluster) ?? []);
      for (const move of joiners) move.logWeight += this.model.gain(move.option);
    }
    this.assign(
      moves.map((among) => {
        const best = Math.max(...among.map(({ logWeight }) => logWeight));
        return among[this.random.weighted(among.map(({ logWeight }) => Math.exp(logWeight - best)))];
      }),
    );
  }

  /**
   * The moves open to an option, with their log priors: to a new cluster, its own, or those of its likeliest
   * partners.
   */
  private movesOf(option: number, affinity: Tally, prior: Tally): Move[] {
    const { start, other, weight } = this.pairs;
    affinity.clear();
    prior.clear();
    let total = 0;
    for (let at = start[option]; at < start[option + 1]; at++) {
      const cluster = this.clusterOf[other[at]];
      if (cluster === NONE) continue;
      total += this.linkPrior[at];
      if (this.questionOf[other[at]] === this.questionOf[option]) continue;
      prior.add(cluster, this.linkPrior[at]);
      affinity.add(cluster, sigmoid(weight[at]) * (0.5 + this.random.uniform()));
    }
    const siblings = this.siblingsOf(option).map((sibling) => this.clusterOf[sibling]);
    const clusters = [...new Set([this.clusterOf[option], ...affinity.top(CANDIDATES)])];
    return [
      { option, cluster: NONE, logWeight: Math.log(this.interpolate(CONCENTRATION) * total + 1e-9) },
      ...clusters
        .filter((cluster) => prior.get(cluster) > 0 && this.allows(option, cluster))
        .map((cluster) => ({
          option,
          cluster,
          logWeight: Math.log(prior.get(cluster) * (siblings.includes(cluster) ? this.siblingFactor : 1)),
        })),
    ];
  }

  /** Fits them to the accepted clusters. Without any, they keep their values. */
  private updateHyperparameters(): void {
    const accepted = this.acceptedClusters();
    this.acceptedShare = accepted.flat().length / this.constraints.options.length;
    if (accepted.length === 0) return;
    this.searchHyperparameters(this.random.shuffled(accepted).slice(0, 40));
    this.updateSiblingFactor(accepted);
  }

  /** One step of a coordinate search. */
  private searchHyperparameters(clusters: number[][]): void {
    const score = (hyperparameters: Hyperparameters) => {
      this.model.setHyperparameters(hyperparameters);
      return sum(clusters, (members) => this.gainOf(members));
    };
    let best = score(this.hyperparameters);
    for (const name of ['abilityEffect', 'acts'] as const) {
      for (const direction of [1, -1]) {
        const trial = {
          ...this.hyperparameters,
          [name]: this.hyperparameters[name] + direction * SEARCH_STEP[name],
        };
        const gain = trial.acts > 0.1 && trial.acts < 0.9 ? score(trial) : -Infinity;
        if (gain <= best) continue;
        [best, this.hyperparameters] = [gain, trial];
        break;
      }
    }
  }

  /** The number of siblings that share a cluster, over the number expected if the question made no difference. */
  private updateSiblingFactor(accepted: number[][]): void {
    const { start, other } = this.pairs;
    // Two pairs on each side keep the factor near 1 until there is evidence.
    let [together, byChance] = [2, 2];
    for (const members of accepted) {
      together += members.length - new Set(members.map((option) => this.questionOf[option])).size;
      for (const option of members) {
        let [own, all] = [0, 1e-9];
        for (let at = start[option]; at < start[option + 1]; at++) {
          all += this.linkPrior[at];
          if (this.clusterOf[other[at]] === this.clusterOf[option]) own += this.linkPrior[at];
        }
        byChance +=
          (this.siblingsOf(option).length * own) / (all * (1 + this.interpolate(CONCENTRATION))) / 2;
      }
    }
    this.siblingFactor = together / byChance;
  }

  private interpolate({ sparse, dense }: typeof CONCENTRATION): number {
    return sparse + this.acceptedShare * (dense - sparse);
  }

  private sample(): Sample {
    const sample = new Int32Array(this.clusterOf.length).fill(NONE);
    this.acceptedClusters().forEach((members, cluster) =>
      members.forEach((option) => (sample[option] = cluster)),
    );
    return sample;
  }

  private acceptedClusters(): number[][] {
    return this.clusters().filter(
      (members) => members.length > 1 && this.gainOf(members) >= this.interpolate(MIN_GAIN),
    );
  }

  private clusters(): number[][] {
    return [...group(this.constraints.options, (option) => this.clusterOf[option]).values()];
  }

  private gainOf(members: number[]): number {
    this.model.load(members);
    return sum(members, (option) => this.model.gain(option));
  }

  private siblingsOf(option: number): number[] {
    return optionsOf(this.constraints.bank, this.questionOf[option]).filter(
      (other) => other !== option && this.clusterOf[other] !== NONE,
    );
  }

  private allows(option: number, cluster: number): boolean {
    return this.constraints.allows(option, cluster < this.constraints.names.length ? cluster : NONE);
  }
}
