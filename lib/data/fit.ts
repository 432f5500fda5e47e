import type { AbilityModel } from './analysis';

/** Every parameter that diagnosing a student needs from the rest of the course. The worker fits and stores them. */
export interface Fit {
  /** The layout of the bank at the time of the fit, by which the options here are numbered. */
  optionStart: Int32Array;
  keys: Int32Array;
  /** Per option, how many responses had chosen it. */
  chosen: Int32Array;
  ability: AbilityModel;
  unevenness: Unevenness;
  /** By the questions and positions of an error's options. */
  errors: Record<string, MisconceptionModel | undefined>;
  subjects: [name: string, Bkt][];
}

/** The variance of ability from subject to subject: of whole classes, and of students within them. */
export interface Unevenness {
  classes: number;
  students: number;
}

export interface MisconceptionModel {
  /** A student starts as a holder with log-odds `prevalence + abilityEffect * ability`. */
  prevalence: number;
  abilityEffect: number;
  /** The chance that a holder acts on the error, rather than answering as anyone else would. */
  acts: number;
  /** The chance of shedding it after each question that offers it. */
  sheds: number;
  /**
   * Per question that offers the error: a non-holder's log-odds of picking it, less those of all students, at
   * average ability.
   */
  nonHolderShift: number[];
}

/** Bayesian knowledge tracing of one subject. */
export interface Bkt {
  knows: number;
  learns: number;
  guesses: number;
  slips: number;
}
