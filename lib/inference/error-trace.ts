import type { Diagnosis } from '@/lib/data/analysis';
import { MAX_OPTIONS } from '@/lib/data/dataset';
import { optionProbabilities } from './ability';
import type { Backing } from './backing';
import { chancesOf, oddsOfAny, offersOf, type Chances, type Offer } from './chances';
import {
  fitErrorModel,
  holdingSoFar,
  pickRates,
  startingBelief,
  type ErrorModel,
  type PickRates,
} from './error-model';
import type { Expectation } from './expectation';

/** One question can be misread, so it never makes an error likely, however telling its option. */
const ONE_QUESTION_CEILING = 0.69;
/** An error that neither people nor responses back may not exist, so nobody is ever "likely" to hold it. */
const TENTATIVE = 0.6;
/** More chances than this no longer change an error's few parameters. */
const FITTED_CHANCES = 20_000;

/** A student's diagnosis as it stood after one chance, from their responses up to then. */
export interface Step extends Diagnosis {
  row: number;
  /** Whether this response chose the error. */
  chose: boolean;
}

/** One error, traced through every student's responses with parameters fitted on the whole course. */
export class ErrorTrace {
  readonly offers: Offer[];
  readonly chances: Chances;
  readonly model: ErrorModel;
  /** For each student who had a chance to choose it. */
  readonly diagnoses: Diagnosis[];
  /** Per chance: the model's own probability, before any caution. */
  private readonly held: Float64Array;
  private readonly placeOf: Map<number, number>;

  constructor(
    readonly expectation: Expectation,
    readonly backing: Backing,
    /** The responses that the parameters may learn from. */
    fitted?: (row: number) => boolean,
  ) {
    this.offers = offersOf(expectation, backing.options);
    this.chances = chancesOf(expectation, this.offers);
    const every = Math.ceil(this.chances.rows.length / FITTED_CHANCES);
    const counted = (row: number) => expectation.student[row] % every === 0 && (fitted?.(row) ?? true);
    const sample = every > 1 || fitted ? chancesOf(expectation, this.offers, counted) : this.chances;
    this.model = fitErrorModel(sample, this.offers.length);
    this.held = holdingSoFar(this.model, this.chances);
    this.placeOf = new Map(Array.from(this.chances.students, (student, place) => [student, place]));
    this.diagnoses = Array.from(this.chances.students, (student) => this.walk(student));
  }

  /** Oldest first; empty for a student who had no chance. */
  timeline(student: number): Step[] {
    const steps: Step[] = [];
    this.walk(student, steps);
    return steps;
  }

  /** The places in `chances` of one student's. */
  span(student: number): [from: number, to: number] {
    const place = this.placeOf.get(student);
    return place === undefined ? [0, 0] : [this.chances.start[place], this.chances.start[place + 1]];
  }

  /** The model's own probability that the student holds the error on coming to a chance, by default their next. */
  belief(student: number, chance = this.span(student)[1]): number {
    if (chance === this.span(student)[0])
      return startingBelief(this.model, this.expectation.ability[student]);
    return this.held[chance - 1] * (1 - this.model.sheds);
  }

  /** How often the student would pick the error in one of the offers, with it and without. */
  forecast(student: number, offer: number): PickRates {
    const { data, model, ability } = this.expectation;
    const probabilities = new Float64Array(MAX_OPTIONS);
    optionProbabilities(data, model, this.offers[offer].question, ability[student], probabilities);
    return pickRates(this.model, offer, oddsOfAny(this.offers[offer], probabilities), ability[student]);
  }

  private walk(student: number, steps?: Step[]): Diagnosis {
    const { rows, offer, picked } = this.chances;
    const [from, to] = this.span(student);
    const scale = this.backing.tentative ? TENTATIVE : 1;
    let [probability, peak, picks] = [0, 0, 0];
    let [firstPicked, ceiling] = [-1, ONE_QUESTION_CEILING];
    for (let at = from; at < to; at++) {
      if (picked[at] && firstPicked < 0) firstPicked = offer[at];
      if (picked[at] && firstPicked !== offer[at]) ceiling = 1;
      probability = scale * Math.min(ceiling, this.held[at] * (1 - this.model.sheds));
      peak = Math.max(peak, probability);
      picks += picked[at];
      steps?.push({
        student,
        probability,
        peak,
        picked: picks,
        chances: at - from + 1,
        row: rows[at],
        chose: picked[at] === 1,
      });
    }
    return { student, probability, peak, picked: picks, chances: to - from };
  }
}
