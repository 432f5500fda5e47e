/**
 * A latent class model of one cluster: each student holds its misconception or not, and holders pick its options
 * more often. It says how well that explains who picked an option. docs/method.md has the equations.
 */
import { group, maxIndex } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { logit, sigmoid } from '@/lib/analysis/statistics/logistic';
import { NONE } from '@/lib/data/dataset';
import { ByQuestion } from '@/lib/data/responses';

/** Shared by all clusters of a course. The fields mean what they do in a MisconceptionModel. */
export interface Hyperparameters {
  abilityEffect: number;
  acts: number;
}

/** Each cluster gets the prevalence, and the multiple of `acts`, that have the highest likelihood on this grid. */
const PREVALENCES = [0.03, 0.06, 0.11, 0.18, 0.3].map(logit);
const STRENGTHS = [1, 0.7, 1.3];
/** For a cluster of one question, whose responses say nothing about either parameter. */
const DEFAULT_PARAMETERS: ClusterParameters = { prevalence: 2, strength: 0 };
/** A misconception accounts for at most this share of an option's picks, since non-holders pick it too. */
const MAX_ATTRIBUTABLE = 0.6;
/** An option has its cluster's full loading or this share of it, with equal prior probability. */
const WEAK_LOADING = 0.5;
const NEARLY_CERTAIN = 1 - 1e-12;
const MAX_CACHED = 200_000;
/** More responses to one question than this add time, and nothing that would change a decision. */
const MAX_RESPONSES = 3000;

/** Indices into PREVALENCES and STRENGTHS. */
interface ClusterParameters {
  prevalence: number;
  strength: number;
}

/**
 * An observed variable: whether a response picked any of a cluster's options in one question. Each array has an
 * entry per response, and p is the probability of picking by ability alone.
 */
interface Indicator {
  students: Int32Array;
  /** MAX_ATTRIBUTABLE × p / (1 - p): the cap on `actingOdds`. */
  maxActingOdds: Float32Array;
  /** The relative residual (y - p) / p, where y is 1 if it was picked and else 0. */
  residual: Float32Array;
}

/** Per student, from their ability and the parameters alone. */
interface ClassPrior {
  /** 1 / P(holds the misconception). */
  inversePrior: Float64Array;
  /** The odds of both holding the misconception and acting on it. */
  actingOdds: Float32Array;
}

export class LatentClassModel {
  /** Per option. */
  private readonly indicators: Indicator[] = [];
  private hyperparameters?: Hyperparameters;
  /** Per strength and prevalence. */
  private priors: ClassPrior[][] = [];
  /** A cluster's best parameters, by the hyperparameters and its members. */
  private readonly parametersOf = new Map<string, ClusterParameters>();

  /** The loaded cluster: its options by question, and its prior. */
  private loaded = new Map<number, number[]>();
  private prior: ClassPrior = { inversePrior: new Float64Array(), actingOdds: new Float32Array() };
  /** Per student: P(holds | responses) / P(holds) for the loaded cluster, or 0 where they gave no response. */
  private readonly posteriorRatio: Float64Array;
  private observed: Indicator[] = [];

  constructor(
    private readonly baseline: AbilityBaseline,
    options: readonly number[],
  ) {
    const { data, probability, stride } = baseline;
    const responses = new ByQuestion(data);
    for (const [q, own] of this.byQuestion(options)) {
      // Repeated answers count here: the model treats each as one more chance to act on the misconception.
      const rows = responses
        .of(q)
        .filter((row) => data.answer[row] >= 0)
        .subarray(0, MAX_RESPONSES);
      const students = rows.map((row) => baseline.student[row]);
      for (const option of own) {
        const position = option - data.optionStart[q];
        const indicator = emptyIndicator(students);
        rows.forEach((row, i) =>
          record(indicator, i, data.answer[row] === position, probability[row * stride + position]),
        );
        this.indicators[option] = indicator;
      }
    }
    this.posteriorRatio = new Float64Array(data.students.length);
  }

  setHyperparameters(hyperparameters: Hyperparameters): void {
    if (hyperparameters === this.hyperparameters) return;
    const { abilityEffect, acts } = (this.hyperparameters = hyperparameters);
    const inversePriors = PREVALENCES.map((prevalence) =>
      new Float64Array(this.baseline.ability).map(
        (ability) => 1 / sigmoid(prevalence + abilityEffect * ability),
      ),
    );
    this.priors = STRENGTHS.map((strength) => {
      const acting = Math.min(0.9, acts * strength);
      return inversePriors.map((inversePrior) => ({
        inversePrior,
        actingOdds: new Float32Array(inversePrior).map((inverse) => acting / (inverse - acting)),
      }));
    });
  }

  /** Makes these options the loaded cluster, and works out how likely each student is to hold its misconception. */
  load(members: readonly number[]): void {
    this.loaded = this.byQuestion(members);
    const indicators = [...this.loaded.values()].map((options) => this.indicatorOf(options));
    const key = [this.hyperparameters?.abilityEffect, this.hyperparameters?.acts, ...members].join();
    const parameters =
      this.parametersOf.get(key) ??
      (indicators.length > 1 ? this.fitParameters(indicators) : DEFAULT_PARAMETERS);
    if (this.parametersOf.size >= MAX_CACHED) this.parametersOf.clear();
    this.parametersOf.set(key, parameters);
    this.updatePosteriors(indicators, parameters);
  }

  /**
   * The log-likelihood gained by having the option in the loaded cluster. Its own question is left out of the
   * students' posteriors.
   */
  gain(option: number): number {
    const present = this.loaded.get(this.baseline.data.questionOf[option]);
    if (!present) return this.logLikelihoodRatio(this.indicators[option]);
    const siblings = present.filter((member) => member !== option);
    const counted = this.indicatorOf(present);
    const without = siblings.length > 0 ? this.logLikelihoodRatio(this.indicatorOf(siblings), counted) : 0;
    return this.logLikelihoodRatio(this.indicatorOf([...siblings, option]), counted) - without;
  }

  private fitParameters(indicators: Indicator[]): ClusterParameters {
    const byPrevalence = PREVALENCES.map((_, prevalence) =>
      this.updatePosteriors(indicators, { prevalence, strength: 0 }),
    );
    const prevalence = maxIndex(byPrevalence);
    const byStrength = STRENGTHS.map((_, strength) =>
      strength === 0 ? byPrevalence[prevalence] : this.updatePosteriors(indicators, { prevalence, strength }),
    );
    return { prevalence, strength: maxIndex(byStrength) };
  }

  /** Applies Bayes' rule to each response in turn. Returns the log-likelihood ratio against ability alone. */
  private updatePosteriors(indicators: Indicator[], { prevalence, strength }: ClusterParameters): number {
    const { posteriorRatio } = this;
    const { inversePrior, actingOdds } = (this.prior = this.priors[strength][prevalence]);
    for (const { students } of this.observed)
      for (let i = 0; i < students.length; i++) posteriorRatio[students[i]] = 0;
    this.observed = indicators;
    const likelihood = new LogProduct();
    for (const { students, maxActingOdds, residual } of indicators) {
      for (let i = 0; i < students.length; i++) {
        const s = students[i];
        const before = posteriorRatio[s] === 0 ? 1 : posteriorRatio[s];
        const loading = loadingOf(maxActingOdds[i], residual[i], actingOdds[s]);
        const evidence = 1 + loading * (before - 1);
        likelihood.times(evidence);
        const after = (before * (1 + loading * (inversePrior[s] - 1))) / evidence;
        // The posterior stays below 1, or no later answer could change it.
        const most = NEARLY_CERTAIN * inversePrior[s];
        posteriorRatio[s] = after > most ? most : after + 1e-100;
      }
    }
    return likelihood.log;
  }

  /**
   * Of the indicator belonging to the cluster, against ability alone. `counted` is first taken out of the
   * posteriors.
   */
  private logLikelihoodRatio({ students, maxActingOdds, residual }: Indicator, counted?: Indicator): number {
    const { posteriorRatio } = this;
    const { inversePrior, actingOdds } = this.prior;
    const strong = new LogProduct();
    const weak = new LogProduct();
    let previous = NONE;
    let others = 0;
    for (let i = 0; i < students.length; i++) {
      const s = students[i];
      if (posteriorRatio[s] === 0) continue;
      // A student's answers to the question stand side by side. All are taken out, or a repeat would predict itself.
      if (s !== previous) {
        previous = s;
        others = posteriorRatio[s];
        for (let j = i; counted && j < students.length && students[j] === s; j++) {
          const loading = loadingOf(counted.maxActingOdds[j], counted.residual[j], actingOdds[s]);
          others = leaveOneOut(others, loading, inversePrior[s]);
        }
      }
      const change = loadingOf(maxActingOdds[i], residual[i], actingOdds[s]) * (others - 1);
      strong.times(1 + change);
      weak.times(1 + WEAK_LOADING * change);
    }
    return Math.max(strong.log, weak.log) + Math.log((1 + Math.exp(-Math.abs(strong.log - weak.log))) / 2);
  }

  private indicatorOf(options: number[]): Indicator {
    return options.map((option) => this.indicators[option]).reduce(combined);
  }

  private byQuestion(options: readonly number[]): Map<number, number[]> {
    return group(options, (option) => this.baseline.data.questionOf[option]);
  }
}

function emptyIndicator(students: Int32Array): Indicator {
  return {
    students,
    maxActingOdds: new Float32Array(students.length),
    residual: new Float32Array(students.length),
  };
}

function record({ maxActingOdds, residual }: Indicator, i: number, picked: boolean, chance: number): void {
  const odds = chance / (1 - chance);
  maxActingOdds[i] = MAX_ATTRIBUTABLE * odds;
  residual[i] = picked ? 1 / odds : -1;
}

function combined(a: Indicator, b: Indicator): Indicator {
  const both = emptyIndicator(a.students);
  const chanceOf = (maxActingOdds: number) => maxActingOdds / (MAX_ATTRIBUTABLE + maxActingOdds);
  for (let i = 0; i < a.students.length; i++) {
    const chance = Math.min(0.999, chanceOf(a.maxActingOdds[i]) + chanceOf(b.maxActingOdds[i]));
    record(both, i, a.residual[i] > 0 || b.residual[i] > 0, chance);
  }
  return both;
}

/**
 * An answer is `1 + loading * (posteriorRatio - 1)` times as likely as by ability alone. So holders pick the option
 * more often and non-holders less, and its overall rate stays as the ability model has it.
 */
function loadingOf(maxActingOdds: number, residual: number, actingOdds: number): number {
  // The minimum of the two odds, without a branch: the processor could not predict it, and this is the hottest line.
  return (residual * (actingOdds + maxActingOdds - Math.abs(actingOdds - maxActingOdds))) / 2;
}

/** The posterior ratio as it would be without the answer that has this loading. */
function leaveOneOut(posteriorRatio: number, loading: number, inversePrior: number): number {
  const [holder, nonHolder] = [
    posteriorRatio * (1 - loading),
    (inversePrior - posteriorRatio) * (1 + loading * (inversePrior - 1)),
  ];
  return (inversePrior * holder) / (holder + nonHolder);
}

/** Multiplying and taking few logarithms is several times quicker than adding logarithms. */
class LogProduct {
  private logs = 0;
  private product = 1;

  times(factor: number): void {
    this.product *= factor;
    if (this.product < 1e100 && this.product > 1e-100) return;
    this.logs += Math.log(this.product);
    this.product = 1;
  }

  get log(): number {
    return this.logs + Math.log(this.product);
  }
}
