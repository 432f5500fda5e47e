/** A hidden Markov model of whether each student holds one error, fitted by EM. docs/method.md has the equations. */
import { logit, NewtonStep, sigmoid } from '@/lib/analysis/statistics/logistic';
import type { MisconceptionModel } from '@/lib/data/fit';
import type { Chances } from './chances';
import { filter, smooth } from './hidden-markov';

/** The prior means of the parameters. Each prior is worth a few students' evidence. */
export const TYPICAL = { prevalence: logit(0.15), abilityEffect: -0.8, acts: 0.5, sheds: 0.02 };
const TYPICAL_SHIFT = -0.4;
/**
 * The ability model's odds include the holders, who are commoner among weak students. So a non-holder's log-odds lie
 * further below them as ability falls, by this slope. It is not fitted: ability comes from the same responses, which
 * would bias the estimate towards 0.
 */
const TILT = 0.2;
const PRIOR_PRECISION = { prevalence: 1, abilityEffect: 6, shift: 3 };
const PRIOR_CHANCES = { acts: 20, sheds: 60 };
/** A student who would act on an error less often than this cannot be said to hold it. */
const MIN_ACTS = 0.35;
/**
 * The chance of acquiring the error at each step. It is too rare to fit, but lets a run of picks outweigh a clean
 * record.
 */
const ACQUIRES = 0.002;
const ROUNDS = 30;
const TOLERANCE = 0.005;

export interface PickRates {
  holder: number;
  nonHolder: number;
}

export function fitMisconceptionModel(chances: Chances, offers: number): MisconceptionModel {
  let model: MisconceptionModel = { ...TYPICAL, nonHolderShift: Array<number>(offers).fill(TYPICAL_SHIFT) };
  for (let round = 0; round < ROUNDS; round++) {
    const baseline = nonHolderPicks(model, chances);
    const held = holdingSoFar(model, chances, baseline, 0);
    chances.students.forEach((_, s) => smooth(model.sheds, chances.start[s], chances.start[s + 1], held));
    const last = model;
    model = {
      ...updateStateParameters(last, chances, held),
      ...updateEmissionParameters(last, chances, held, baseline),
    };
    if (
      (['prevalence', 'abilityEffect', 'acts'] as const).every(
        (name) => Math.abs(model[name] - last[name]) < TOLERANCE,
      )
    )
      break;
  }
  return model;
}

/** Per chance, the probability that the student held the error then, given their responses so far. */
export function holdingSoFar(
  model: MisconceptionModel,
  chances: Chances,
  baseline = nonHolderPicks(model, chances),
  acquires = ACQUIRES,
): Float64Array {
  const { start, ability, picked, weight } = chances;
  const ratio = new Float64Array(picked.length);
  for (let i = 0; i < ratio.length; i++) {
    ratio[i] = 1 - model.acts + (picked[i] ? model.acts / baseline[i] : 0);
    if (weight[i] < 1) ratio[i] **= weight[i];
  }
  const held = new Float64Array(picked.length);
  ability.forEach((level, s) =>
    filter(startingBelief(model, level), model.sheds, ratio, start[s], start[s + 1], held, acquires),
  );
  return held;
}

export function startingBelief({ prevalence, abilityEffect }: MisconceptionModel, ability: number): number {
  return sigmoid(prevalence + abilityEffect * ability);
}

/** The chance of picking the error in an offer, from the odds of that by ability alone. */
export function pickRates(
  model: MisconceptionModel,
  offer: number,
  expectedOdds: number,
  ability: number,
): PickRates {
  const nonHolder = sigmoid(Math.log(expectedOdds) + model.nonHolderShift[offer] + TILT * ability);
  return { holder: model.acts + (1 - model.acts) * nonHolder, nonHolder };
}

/** The `nonHolder` rate of `pickRates` for every chance, with no logarithm or exponential in the inner loop. */
function nonHolderPicks(
  { nonHolderShift }: MisconceptionModel,
  { start, ability, offer, expectedOdds }: Chances,
): Float64Array {
  const byOffer = nonHolderShift.map(Math.exp);
  const picks = new Float64Array(offer.length);
  ability.forEach((level, s) => {
    const byAbility = Math.exp(TILT * level);
    for (let i = start[s]; i < start[s + 1]; i++) {
      const odds = expectedOdds[i] * byOffer[offer[i]] * byAbility;
      picks[i] = odds / (1 + odds);
    }
  });
  return picks;
}

function updateStateParameters(model: MisconceptionModel, { start, ability }: Chances, held: Float64Array) {
  const [prevalence, abilityEffect] = (['prevalence', 'abilityEffect'] as const).map(
    (name) => new NewtonStep(model[name], TYPICAL[name], PRIOR_PRECISION[name]),
  );
  let [shed, couldShed] = [TYPICAL.sheds * PRIOR_CHANCES.sheds, PRIOR_CHANCES.sheds];
  ability.forEach((level, s) => {
    shed += held[start[s]] - held[start[s + 1] - 1];
    for (let i = start[s]; i < start[s + 1] - 1; i++) couldShed += held[i];
    const expected = startingBelief(model, level);
    prevalence.observe(held[start[s]], expected, 1);
    abilityEffect.observe(held[start[s]], expected, level);
  });
  return { prevalence: prevalence.next, abilityEffect: abilityEffect.next, sheds: shed / couldShed };
}

function updateEmissionParameters(
  model: MisconceptionModel,
  { offer, picked, weight }: Chances,
  held: Float64Array,
  baseline: Float64Array,
) {
  // Each offer's shift is drawn towards the error's mean, in which the typical one counts as an offer.
  const meanShift =
    model.nonHolderShift.reduce((sum, shift) => sum + shift, TYPICAL_SHIFT) /
    (model.nonHolderShift.length + 1);
  const shifts = Array.from(
    model.nonHolderShift,
    (shift) => new NewtonStep(shift, meanShift, PRIOR_PRECISION.shift),
  );
  let [acted, couldAct] = [TYPICAL.acts * PRIOR_CHANCES.acts, PRIOR_CHANCES.acts];
  for (let i = 0; i < held.length; i++) {
    const acting = picked[i] ? (held[i] * model.acts) / (model.acts + (1 - model.acts) * baseline[i]) : 0;
    acted += weight[i] * acting;
    couldAct += weight[i] * held[i];
    shifts[offer[i]].observe(picked[i], baseline[i], 1, weight[i] * (1 - acting));
  }
  return {
    acts: Math.max(MIN_ACTS, acted / couldAct),
    nonHolderShift: shifts.map(({ next }) => next),
  };
}
