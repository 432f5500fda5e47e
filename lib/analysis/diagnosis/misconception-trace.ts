import { bisectLeft } from 'd3-array';
import type { Abilities } from '@/lib/analysis/ability/abilities';
import { optionProbabilities } from '@/lib/analysis/ability/option-probabilities';
import type { Diagnosis } from '@/lib/data/analysis';
import { MAX_OPTIONS } from '@/lib/data/dataset';
import type { MisconceptionModel } from '@/lib/data/fit';
import { oddsOfAny, type Chances, type Offer } from './chances';
import type { DiagnosticOptions } from './diagnostic-options';
import { holdingSoFar, pickRates, startingBelief, type PickRates } from './misconception-model';

/** One question can be misread, so picks on one question alone stay below the band "likely". */
const ONE_QUESTION_CEILING = 0.69;
/** Multiplies the probabilities of a tentative error, which may not exist, so that nobody is "likely" to hold it. */
const TENTATIVE = 0.6;

const probabilities = new Float64Array(MAX_OPTIONS);

/** A student's diagnosis as it stood after one chance, from their responses up to then. */
export interface TraceStep extends Diagnosis {
  row: number;
  /** Whether this response chose the error. */
  chose: boolean;
}

/** One error, traced through the responses of some students or of all. */
export class MisconceptionTrace {
  /** Per chance: the model's own probability, before the two limits above. */
  private readonly held: Float64Array;

  constructor(
    readonly abilities: Abilities,
    readonly diagnostic: DiagnosticOptions,
    readonly offers: Offer[],
    readonly model: MisconceptionModel,
    readonly chances: Chances,
  ) {
    this.held = holdingSoFar(model, chances);
  }

  /** For each student who had a chance to choose it. */
  get diagnoses(): Diagnosis[] {
    const { students, start } = this.chances;
    const diagnoses = [];
    for (let place = 0; place < students.length; place++)
      diagnoses.push(this.walk(students[place], start[place], start[place + 1]));
    return diagnoses;
  }

  /** All zero for a student who had no chance. */
  diagnosisOf(student: number): Diagnosis {
    return this.walk(student, ...this.span(student));
  }

  /** Oldest first; empty for a student who had no chance. */
  timeline(student: number): TraceStep[] {
    const steps: TraceStep[] = [];
    this.walk(student, ...this.span(student), steps);
    return steps;
  }

  /** The range of one student's entries in `chances`. */
  span(student: number): [from: number, to: number] {
    const { students, start } = this.chances;
    const place = bisectLeft(students, student);
    return students[place] === student ? [start[place], start[place + 1]] : [0, 0];
  }

  /** The model's own probability that the student holds the error on coming to a chance, by default their next. */
  belief(student: number, chance = this.span(student)[1]): number {
    if (chance === this.span(student)[0]) return startingBelief(this.model, this.abilities.of(student));
    return this.held[chance - 1] * (1 - this.model.sheds);
  }

  /** How often the student would pick the error in one of the offers, if they hold it and if they do not. */
  forecast(student: number, offer: number): PickRates {
    const { abilities } = this;
    const { data } = abilities;
    const ability = abilities.of(student);
    optionProbabilities(data, abilities.model, this.offers[offer].question, ability, probabilities);
    return pickRates(this.model, offer, oddsOfAny(this.offers[offer], probabilities), ability);
  }

  private walk(student: number, from: number, to: number, steps?: TraceStep[]): Diagnosis {
    const { rows, offer, picked } = this.chances;
    const scale = this.diagnostic.tentative ? TENTATIVE : 1;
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
