/** A model of who holds an error, used to ask how well a cluster's holders explain who picked an option. */
import type { Expectation } from '@/lib/inference/expectation';
import { groupBy } from '@/lib/data/groups';
import { logit, sigmoid } from '@/lib/inference/logistic';

/** How the errors of a course behave. The fields mean what they do in an ErrorModel. */
export interface Behaviour {
  abilityEffect: number;
  acts: number;
}

/** Each cluster is given the prevalence, and the multiple of the course's `acts`, that fit it best. */
const PREVALENCES = [0.03, 0.06, 0.11, 0.18, 0.3].map(logit);
const STRENGTHS = [1, 0.7, 1.3];
/** One question alone says nothing about either. */
const MIDDLING: Level = { prevalence: 2, strength: 0 };
/** Even a student without the error picks its option now and then. */
const MAX_DUE_TO_ERROR = 0.6;
/** An option may draw an error's holders as its fellows do, or this much as strongly; both are as likely. */
const WEAK_PULL = 0.5;
const MAX_REMEMBERED = 200_000;
/** More responses to one question than this add time, and nothing that would change a decision. */
const MAX_RESPONSES = 3000;

/** Indices into PREVALENCES and STRENGTHS. */
interface Level {
  prevalence: number;
  strength: number;
}

/** Some options of one question, taken as one. */
interface Offer {
  /** Per response to the question. */
  students: Int32Array;
  picked: Uint8Array;
  expected: Float32Array;
}

export class Holders {
  /** Per option. */
  private readonly offers: Offer[] = [];
  private usualActs = 0;
  /** Per prevalence and student: the chance of holding an error, by ability alone. */
  private priors: Float32Array[] = [];
  private readonly levelOf = new Map<string, Level>();

  /** The loaded cluster: its options by question, its prior, and how its responses multiply each student's odds. */
  private loaded = new Map<number, number[]>();
  private prior: Float32Array = new Float32Array();
  private acts = 0;
  private readonly ratio: Float64Array;
  private readonly informed: number[] = [];

  constructor(
    private readonly expectation: Expectation,
    options: readonly number[],
  ) {
    const { data, probability, stride } = expectation;
    for (const [q, own] of this.byQuestion(options)) {
      const rows = expectation.rows.of(q).subarray(0, MAX_RESPONSES);
      const students = rows.map((row) => expectation.student[row]);
      for (const option of own) {
        const position = option - data.optionStart[q];
        const offer = {
          students,
          picked: new Uint8Array(rows.length),
          expected: new Float32Array(rows.length),
        };
        rows.forEach((row, i) => {
          offer.picked[i] = Number(data.answer[row] === position);
          offer.expected[i] = probability[row * stride + position];
        });
        this.offers[option] = offer;
      }
    }
    this.ratio = new Float64Array(data.students.length);
  }

  assume({ abilityEffect, acts }: Behaviour): void {
    this.usualActs = acts;
    this.priors = PREVALENCES.map((prevalence) =>
      this.expectation.ability.map((ability) => sigmoid(prevalence + abilityEffect * ability)),
    );
  }

  /** Works out who holds the error that these options show. */
  load(members: readonly number[]): void {
    this.loaded = this.byQuestion(members);
    const offers = [...this.loaded.values()].map((options) => this.offerOf(options));
    const key = members.join();
    const level = this.levelOf.get(key) ?? (offers.length > 1 ? this.bestLevel(offers) : MIDDLING);
    if (this.levelOf.size >= MAX_REMEMBERED) this.levelOf.clear();
    this.levelOf.set(key, level);
    this.weigh(offers, level);
  }

  /** The log-likelihood gained by the option's being in the loaded cluster, whose holders are judged without its question. */
  gain(option: number): number {
    const present = this.loaded.get(this.expectation.data.questionOf[option]);
    if (!present) return this.fit(this.offers[option]);
    const siblings = present.filter((member) => member !== option);
    const counted = this.offerOf(present);
    const without = siblings.length > 0 ? this.fit(this.offerOf(siblings), counted) : 0;
    return this.fit(this.offerOf([...siblings, option]), counted) - without;
  }

  private bestLevel(offers: Offer[]): Level {
    const byPrevalence = PREVALENCES.map((_, prevalence) => this.weigh(offers, { prevalence, strength: 0 }));
    const best = Math.max(...byPrevalence);
    const prevalence = byPrevalence.indexOf(best);
    const byStrength = STRENGTHS.map((_, strength) =>
      strength === 0 ? best : this.weigh(offers, { prevalence, strength }),
    );
    return { prevalence, strength: byStrength.indexOf(Math.max(...byStrength)) };
  }

  /** Updates each student's odds by their responses. Returns the log-likelihood over ability alone. */
  private weigh(offers: Offer[], { prevalence, strength }: Level): number {
    const { ratio, informed } = this;
    const prior = (this.prior = this.priors[prevalence]);
    const acts = (this.acts = Math.min(0.9, this.usualActs * STRENGTHS[strength]));
    for (const s of informed) ratio[s] = 0;
    informed.length = 0;
    const likelihood = new LogProduct();
    for (const { students, picked, expected } of offers) {
      for (let i = 0; i < students.length; i++) {
        const s = students[i];
        if (ratio[s] === 0) {
          informed.push(s);
          ratio[s] = 1;
        }
        const lift = liftOf(picked[i], expected[i], prior[s], acts);
        likelihood.times(1 + lift * surplusOf(ratio[s], prior[s]));
        ratio[s] = Math.min(1e100, Math.max(1e-100, ratio[s] * ratioOf(lift, prior[s])));
      }
    }
    return likelihood.log;
  }

  /** The log-likelihood ratio of an offer's belonging, once what `counted` said of its students is taken back. */
  private fit({ students, picked, expected }: Offer, counted?: Offer): number {
    const { prior, ratio, acts } = this;
    const strong = new LogProduct();
    const weak = new LogProduct();
    for (let i = 0; i < students.length; i++) {
      const s = students[i];
      if (ratio[s] === 0) continue;
      const own = counted
        ? ratioOf(liftOf(counted.picked[i], counted.expected[i], prior[s], acts), prior[s])
        : 1;
      const change = liftOf(picked[i], expected[i], prior[s], acts) * surplusOf(ratio[s] / own, prior[s]);
      strong.times(1 + change);
      weak.times(1 + WEAK_PULL * change);
    }
    return Math.max(strong.log, weak.log) + Math.log((1 + Math.exp(-Math.abs(strong.log - weak.log))) / 2);
  }

  private offerOf(options: number[]): Offer {
    return options
      .map((option) => this.offers[option])
      .reduce((sum, next) => ({
        students: sum.students,
        picked: sum.picked.map((picked, i) => picked | next.picked[i]),
        expected: sum.expected.map((p, i) => Math.min(0.999, p + next.expected[i])),
      }));
  }

  private byQuestion(options: readonly number[]): Map<number, number[]> {
    return groupBy(options, (option) => this.expectation.data.questionOf[option]);
  }
}

/**
 * An answer is `1 + lift * surplus` times as likely as ability alone says. That keeps the option's overall
 * rate `p` as it is, and makes a holder pick it `acts` of the time when they otherwise would not.
 */
function liftOf(picked: number, p: number, prior: number, acts: number): number {
  const odds = p / (1 - p);
  const dueToError = Math.min(MAX_DUE_TO_ERROR, (prior * acts) / ((1 - prior * acts) * odds));
  return picked ? dueToError : -dueToError * odds;
}

/** How much likelier than by ability alone a student is to hold the error, less one: -1 for a sure non-holder. */
function surplusOf(ratio: number, prior: number): number {
  return ratio / (prior * ratio + 1 - prior) - 1;
}

/** How much likelier an answer is from a holder than from a non-holder. */
function ratioOf(lift: number, prior: number): number {
  return (1 + lift * (1 / prior - 1)) / (1 - lift);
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
