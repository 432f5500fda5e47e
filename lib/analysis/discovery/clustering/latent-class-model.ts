/** A model of who holds an error, used to ask how well a cluster's holders explain who picked an option. */
import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { logit, sigmoid } from '@/lib/analysis/statistics/logistic';
import { ByQuestion } from '@/lib/data/responses';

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
const NEARLY_CERTAIN = 1 - 1e-12;
const MAX_REMEMBERED = 200_000;
/** More responses to one question than this add time, and nothing that would change a decision. */
const MAX_RESPONSES = 3000;

/** Indices into PREVALENCES and STRENGTHS. */
interface Level {
  prevalence: number;
  strength: number;
}

/** Some options of one question, taken as one. Each column has an entry per response to the question. */
interface Offer {
  students: Int32Array;
  /** The most of its odds, by ability alone, that an error may account for. */
  room: Float32Array;
  /** One over those odds where it was picked, else -1. */
  sense: Float32Array;
}

/** What one level makes of each student, by ability alone. */
interface Prior {
  /** One over the chance of holding the error. */
  rarity: Float64Array;
  /** The odds of holding it and acting on it. */
  pull: Float32Array;
}

export class LatentClassModel {
  /** Per option. */
  private readonly offers: Offer[] = [];
  private behaviour?: Behaviour;
  /** Per strength and prevalence. */
  private priors: Prior[][] = [];
  private readonly levelOf = new Map<string, Level>();

  /** The loaded cluster: its options by question, and its prior. */
  private loaded = new Map<number, number[]>();
  private prior: Prior = { rarity: new Float64Array(), pull: new Float32Array() };
  /** Per student: how many times likelier its responses make their holding it. 0 where they gave none. */
  private readonly belief: Float64Array;
  private weighed: Offer[] = [];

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
        const offer = emptyOffer(students);
        rows.forEach((row, i) =>
          record(offer, i, data.answer[row] === position, probability[row * stride + position]),
        );
        this.offers[option] = offer;
      }
    }
    this.belief = new Float64Array(data.students.length);
  }

  assume(behaviour: Behaviour): void {
    if (behaviour === this.behaviour) return;
    const { abilityEffect, acts } = (this.behaviour = behaviour);
    const rarities = PREVALENCES.map((prevalence) =>
      new Float64Array(this.baseline.ability).map(
        (ability) => 1 / sigmoid(prevalence + abilityEffect * ability),
      ),
    );
    this.priors = STRENGTHS.map((strength) => {
      const acting = Math.min(0.9, acts * strength);
      return rarities.map((rarity) => ({
        rarity,
        pull: new Float32Array(rarity).map((one) => acting / (one - acting)),
      }));
    });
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
    const present = this.loaded.get(this.baseline.data.questionOf[option]);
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

  /** Updates each student's belief by their responses. Returns the log-likelihood over ability alone. */
  private weigh(offers: Offer[], { prevalence, strength }: Level): number {
    const { belief } = this;
    const { rarity, pull } = (this.prior = this.priors[strength][prevalence]);
    for (const { students } of this.weighed)
      for (let i = 0; i < students.length; i++) belief[students[i]] = 0;
    this.weighed = offers;
    const likelihood = new LogProduct();
    for (const { students, room, sense } of offers) {
      for (let i = 0; i < students.length; i++) {
        const s = students[i];
        const before = belief[s] === 0 ? 1 : belief[s];
        const lift = liftOf(room[i], sense[i], pull[s]);
        const surprise = 1 + lift * (before - 1);
        likelihood.times(surprise);
        const after = (before * (1 + lift * (rarity[s] - 1))) / surprise;
        // Never quite certain, or no later answer could change it.
        const most = NEARLY_CERTAIN * rarity[s];
        belief[s] = after > most ? most : after + 1e-100;
      }
    }
    return likelihood.log;
  }

  /** The log-likelihood ratio of an offer's belonging, once what `counted` said of its students is taken back. */
  private fit({ students, room, sense }: Offer, counted?: Offer): number {
    const { belief } = this;
    const { rarity, pull } = this.prior;
    const strong = new LogProduct();
    const weak = new LogProduct();
    for (let i = 0; i < students.length; i++) {
      const s = students[i];
      if (belief[s] === 0) continue;
      const others = counted
        ? takenBack(belief[s], liftOf(counted.room[i], counted.sense[i], pull[s]), rarity[s])
        : belief[s];
      const change = liftOf(room[i], sense[i], pull[s]) * (others - 1);
      strong.times(1 + change);
      weak.times(1 + WEAK_PULL * change);
    }
    return Math.max(strong.log, weak.log) + Math.log((1 + Math.exp(-Math.abs(strong.log - weak.log))) / 2);
  }

  private offerOf(options: number[]): Offer {
    return options.map((option) => this.offers[option]).reduce(combined);
  }

  private byQuestion(options: readonly number[]): Map<number, number[]> {
    return group(options, (option) => this.baseline.data.questionOf[option]);
  }
}

function emptyOffer(students: Int32Array): Offer {
  return { students, room: new Float32Array(students.length), sense: new Float32Array(students.length) };
}

function record({ room, sense }: Offer, i: number, picked: boolean, chance: number): void {
  const odds = chance / (1 - chance);
  room[i] = MAX_DUE_TO_ERROR * odds;
  sense[i] = picked ? 1 / odds : -1;
}

function combined(a: Offer, b: Offer): Offer {
  const both = emptyOffer(a.students);
  const chanceOf = (room: number) => room / (MAX_DUE_TO_ERROR + room);
  for (let i = 0; i < a.students.length; i++) {
    const chance = Math.min(0.999, chanceOf(a.room[i]) + chanceOf(b.room[i]));
    record(both, i, a.sense[i] > 0 || b.sense[i] > 0, chance);
  }
  return both;
}

/**
 * An answer is `1 + lift * (belief - 1)` times as likely as ability alone says. That keeps the option's overall
 * rate as it is, and makes a holder pick it as often as they act, when they otherwise would not.
 */
function liftOf(room: number, sense: number, pull: number): number {
  // The lesser of the two, without a branch: the processor could not predict it, and this is the hottest line.
  return (sense * (pull + room - Math.abs(pull - room))) / 2;
}

/** The belief as it would be without one answer. */
function takenBack(belief: number, lift: number, rarity: number): number {
  const [holder, other] = [belief * (1 - lift), (rarity - belief) * (1 + lift * (rarity - 1))];
  return (rarity * holder) / (holder + other);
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
