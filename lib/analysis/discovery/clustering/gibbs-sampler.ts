/** Moves options to the errors whose holders best explain who picked them, again and again. */
import { group } from 'd3-array';
import { TYPICAL } from '@/lib/analysis/diagnosis/misconception-model';
import type { PairScores } from '@/lib/analysis/discovery/evidence/pair-scores';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import { NONE, optionsOf } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { Tally } from '@/lib/data/tally';
import type { Constraints } from './constraints';
import type { Behaviour, LatentClassModel } from './latent-class-model';

/** An option weighs up this many clusters besides its own. */
const CANDIDATES = 6;
/**
 * Both of these slide from `sparse` to `dense` with the share of the course's options in firm clusters:
 * where errors plainly abound, the next one needs less proof.
 * ALONE is the prior odds of an option's standing alone, against its being tied to any of its partners.
 * A cluster is firm when its members' summed gain reaches FIRM_GAIN, which searching among noise rarely does.
 */
const ALONE = { sparse: 0.55, dense: 0.15 };
const FIRM_GAIN = { sparse: 30, dense: 5 };
const SEARCH_STEP = { abilityEffect: 0.15, acts: 0.04 };

/** Per option, its cluster where that is firm, else NONE. */
export type Sample = Int32Array;

interface Choice {
  option: number;
  cluster: number;
  logWeight: number;
}

export class GibbsSampler {
  private behaviour: Behaviour = TYPICAL;
  /** How many times likelier, or less likely, than its wording says, an option is to share its own question's error. */
  private siblingFactor = 1;
  private firmShare = 0.3;
  private readonly clusterOf: Int32Array;
  private readonly priorOdds: Float32Array;

  constructor(
    private readonly holders: LatentClassModel,
    private readonly ties: PairScores,
    private readonly constraints: Constraints,
    private readonly questionOf: Int32Array,
    private readonly random: Random,
  ) {
    this.clusterOf = new Int32Array(questionOf.length);
    this.priorOdds = ties.prior.map(sigmoid);
  }

  /** One chain, started from the given groups. It learns the course's behaviour while it settles. */
  run(
    start: readonly (readonly number[])[],
    sweeps: { settling: number; sampled: number },
    onSweep: (fraction: number) => void,
  ): Sample[] {
    this.clusterOf.fill(NONE);
    this.place(start.flatMap((members, cluster) => members.map((option) => ({ option, cluster }))));
    const samples: Sample[] = [];
    const total = sweeps.settling + sweeps.sampled;
    for (let sweep = 1; sweep <= total; sweep++) {
      this.holders.assume(this.behaviour);
      this.sweep();
      if (sweep > sweeps.settling) samples.push(this.sample());
      else if (sweep % 4 === 0) this.learn();
      onSweep(sweep / total);
    }
    return samples;
  }

  /** Clusters are numbered afresh: a misconception's by its own number, the rest after those. */
  private place(moves: { option: number; cluster: number }[]): void {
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

  /** A random half moves at once. Were all to, two lone options would for ever swap places. */
  private sweep(): void {
    const { options, pinned } = this.constraints;
    const members = group(options, (option) => this.clusterOf[option]);
    const [appeal, prior] = [0, 1].map(
      () => new Tally(this.clusterOf.length + this.constraints.names.length),
    );
    const movers = options.filter((option) => pinned[option] === NONE && this.random.uniform() < 0.5);
    const choices = movers.map((option) => this.choicesOf(option, appeal, prior));
    for (const [cluster, joiners] of group(choices.flat(), ({ cluster }) => cluster)) {
      if (cluster === NONE) continue;
      this.holders.load(members.get(cluster) ?? []);
      for (const choice of joiners) choice.logWeight += this.holders.gain(choice.option);
    }
    this.place(
      choices.map((among) => {
        const best = Math.max(...among.map(({ logWeight }) => logWeight));
        return among[this.random.weighted(among.map(({ logWeight }) => Math.exp(logWeight - best)))];
      }),
    );
  }

  /** Standing alone, staying, and the clusters of its likeliest partners, each with its prior weight. */
  private choicesOf(option: number, appeal: Tally, prior: Tally): Choice[] {
    const { start, other, weight } = this.ties;
    appeal.clear();
    prior.clear();
    let total = 0;
    for (let at = start[option]; at < start[option + 1]; at++) {
      const cluster = this.clusterOf[other[at]];
      if (cluster === NONE) continue;
      total += this.priorOdds[at];
      if (this.questionOf[other[at]] === this.questionOf[option]) continue;
      prior.add(cluster, this.priorOdds[at]);
      appeal.add(cluster, sigmoid(weight[at]) * (0.5 + this.random.uniform()));
    }
    const siblings = this.siblingsOf(option).map((sibling) => this.clusterOf[sibling]);
    const clusters = [...new Set([this.clusterOf[option], ...appeal.top(CANDIDATES)])];
    return [
      { option, cluster: NONE, logWeight: Math.log(this.present(ALONE) * total + 1e-9) },
      ...clusters
        .filter((cluster) => prior.get(cluster) > 0 && this.allows(option, cluster))
        .map((cluster) => ({
          option,
          cluster,
          logWeight: Math.log(prior.get(cluster) * (siblings.includes(cluster) ? this.siblingFactor : 1)),
        })),
    ];
  }

  /** Fits the course's own behaviour to the firm clusters. Without any, the typical one stands. */
  private learn(): void {
    const firm = this.firmClusters();
    this.firmShare = firm.flat().length / this.constraints.options.length;
    if (firm.length === 0) return;
    this.learnBehaviour(this.random.shuffled(firm).slice(0, 40));
    this.learnSiblingFactor(firm);
  }

  /** One step of a coordinate search. */
  private learnBehaviour(sample: number[][]): void {
    const score = (behaviour: Behaviour) => {
      this.holders.assume(behaviour);
      return sample.reduce((sum, members) => sum + this.gainOf(members), 0);
    };
    let best = score(this.behaviour);
    for (const name of ['abilityEffect', 'acts'] as const) {
      for (const direction of [1, -1]) {
        const trial = { ...this.behaviour, [name]: this.behaviour[name] + direction * SEARCH_STEP[name] };
        const gain = trial.acts > 0.1 && trial.acts < 0.9 ? score(trial) : -Infinity;
        if (gain <= best) continue;
        [best, this.behaviour] = [gain, trial];
        break;
      }
    }
  }

  /** Siblings together, against how often they would be if options joined clusters regardless of question. */
  private learnSiblingFactor(firm: number[][]): void {
    const { start, other } = this.ties;
    // Two pairs on each side keep the factor near 1 until there is evidence.
    let [together, byChance] = [2, 2];
    for (const members of firm) {
      together += members.length - new Set(members.map((option) => this.questionOf[option])).size;
      for (const option of members) {
        let [own, all] = [0, 1e-9];
        for (let at = start[option]; at < start[option + 1]; at++) {
          all += this.priorOdds[at];
          if (this.clusterOf[other[at]] === this.clusterOf[option]) own += this.priorOdds[at];
        }
        byChance += (this.siblingsOf(option).length * own) / (all * (1 + this.present(ALONE))) / 2;
      }
    }
    this.siblingFactor = together / byChance;
  }

  private present({ sparse, dense }: typeof ALONE): number {
    return sparse + this.firmShare * (dense - sparse);
  }

  private sample(): Sample {
    const sample = new Int32Array(this.clusterOf.length).fill(NONE);
    this.firmClusters().forEach((members, cluster) =>
      members.forEach((option) => (sample[option] = cluster)),
    );
    return sample;
  }

  private firmClusters(): number[][] {
    return this.clusters().filter(
      (members) => members.length > 1 && this.gainOf(members) >= this.present(FIRM_GAIN),
    );
  }

  private clusters(): number[][] {
    return [...group(this.constraints.options, (option) => this.clusterOf[option]).values()];
  }

  private gainOf(members: number[]): number {
    this.holders.load(members);
    return members.reduce((sum, option) => sum + this.holders.gain(option), 0);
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
