/** Who holds one error, through time: knowledge tracing turned round, fitted by EM. */
import type { Chances } from './chances';
import { filter, smooth } from './hidden-markov';
import { logit, sigmoid } from './logistic';

export interface ErrorModel {
  /** A student starts as a holder with log-odds `prevalence + abilityEffect * ability`. */
  prevalence: number;
  abilityEffect: number;
  /** The chance that a holder acts on the error, rather than answering as anyone else would. */
  acts: number;
  /** The chance of shedding it after each question that offers it. */
  sheds: number;
  /** Per offer: the log of a non-holder's odds of picking it, over everyone's. */
  nonHolderShift: Float64Array;
}

/** What is assumed of an error before any response is read. Each is worth a few students' evidence. */
export const TYPICAL = { prevalence: logit(0.15), abilityEffect: -0.5, acts: 0.5, sheds: 0.02 };
const TYPICAL_SHIFT = -0.4;
const PRIOR_PRECISION = { prevalence: 1, abilityEffect: 6, shift: 3 };
const PRIOR_CHANCES = { acts: 20, sheds: 60 };
/** Someone who would act on it more rarely than this cannot be said to hold it. */
const MIN_ACTS = 0.35;
const ROUNDS = 30;

export function fitErrorModel(chances: Chances, offers: number): ErrorModel {
  let model: ErrorModel = { ...TYPICAL, nonHolderShift: new Float64Array(offers).fill(TYPICAL_SHIFT) };
  for (let round = 0; round < ROUNDS; round++) {
    const held = holdingSoFar(model, chances);
    chances.students.forEach((_, s) => smooth(model.sheds, chances.start[s], chances.start[s + 1], held));
    model = improve(model, chances, held);
  }
  return model;
}

/** Per chance, the probability that the student held the error then, given their responses so far. */
export function holdingSoFar(model: ErrorModel, chances: Chances): Float64Array {
  const { start, ability, picked, weight } = chances;
  const ratio = nonHolderPicks(model, chances);
  for (let i = 0; i < ratio.length; i++) {
    ratio[i] = 1 - model.acts + (picked[i] ? model.acts / ratio[i] : 0);
    if (weight[i] < 1) ratio[i] **= weight[i];
  }
  const held = new Float64Array(picked.length);
  ability.forEach((level, s) =>
    filter(startingBelief(model, level), model.sheds, ratio, start[s], start[s + 1], held),
  );
  return held;
}

export function startingBelief({ prevalence, abilityEffect }: ErrorModel, ability: number): number {
  return sigmoid(prevalence + abilityEffect * ability);
}

export interface PickRates {
  holder: number;
  nonHolder: number;
}

/** The chance of picking the error in an offer, from the odds of that by ability alone. */
export function pickRates(
  { acts, nonHolderShift }: ErrorModel,
  offer: number,
  expectedOdds: number,
): PickRates {
  const nonHolder = sigmoid(Math.log(expectedOdds) + nonHolderShift[offer]);
  return { holder: acts + (1 - acts) * nonHolder, nonHolder };
}

function nonHolderPicks({ nonHolderShift }: ErrorModel, { offer, expectedOdds }: Chances): Float64Array {
  const factor = nonHolderShift.map(Math.exp);
  const picks = new Float64Array(offer.length);
  for (let i = 0; i < picks.length; i++) {
    const odds = expectedOdds[i] * factor[offer[i]];
    picks[i] = odds / (1 + odds);
  }
  return picks;
}

function improve(model: ErrorModel, chances: Chances, held: Float64Array): ErrorModel {
  const { start, ability, offer, picked, weight } = chances;
  const baseline = nonHolderPicks(model, chances);
  const shiftSlope = model.nonHolderShift.map((shift) => (TYPICAL_SHIFT - shift) * PRIOR_PRECISION.shift);
  const shiftCurvature = model.nonHolderShift.map(() => PRIOR_PRECISION.shift);
  let [acted, couldAct] = [TYPICAL.acts * PRIOR_CHANCES.acts, PRIOR_CHANCES.acts];
  for (let i = 0; i < held.length; i++) {
    const acting = picked[i] ? (held[i] * model.acts) / (model.acts + (1 - model.acts) * baseline[i]) : 0;
    acted += weight[i] * acting;
    couldAct += weight[i] * held[i];
    shiftSlope[offer[i]] += weight[i] * (1 - acting) * (picked[i] - baseline[i]);
    shiftCurvature[offer[i]] += weight[i] * (1 - acting) * baseline[i] * (1 - baseline[i]);
  }

  let [shed, couldShed] = [TYPICAL.sheds * PRIOR_CHANCES.sheds, PRIOR_CHANCES.sheds];
  const level = {
    slope: (TYPICAL.prevalence - model.prevalence) * PRIOR_PRECISION.prevalence,
    curvature: PRIOR_PRECISION.prevalence,
  };
  const effect = {
    slope: (TYPICAL.abilityEffect - model.abilityEffect) * PRIOR_PRECISION.abilityEffect,
    curvature: PRIOR_PRECISION.abilityEffect,
  };
  for (let s = 0; s < ability.length; s++) {
    shed += held[start[s]] - held[start[s + 1] - 1];
    for (let i = start[s]; i < start[s + 1] - 1; i++) couldShed += held[i];
    const expected = startingBelief(model, ability[s]);
    level.slope += held[start[s]] - expected;
    level.curvature += expected * (1 - expected);
    effect.slope += (held[start[s]] - expected) * ability[s];
    effect.curvature += expected * (1 - expected) * ability[s] ** 2;
  }
  return {
    prevalence: model.prevalence + level.slope / level.curvature,
    abilityEffect: model.abilityEffect + effect.slope / effect.curvature,
    acts: Math.max(MIN_ACTS, acted / couldAct),
    sheds: shed / couldShed,
    nonHolderShift: model.nonHolderShift.map((shift, q) => shift + shiftSlope[q] / shiftCurvature[q]),
  };
}
