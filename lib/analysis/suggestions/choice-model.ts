/** A conditional logit: one of several candidates is right, or none is. */
import { sum } from 'd3-array';
import { Matrix, solve } from 'ml-matrix';
import type { Steps } from '@/lib/data/steps';

const ROUNDS = 12;
const SHIFT_ROUNDS = 50;
/** The prior, that there is no shift, counts as this many cases. */
const SHIFT_PRIOR = 20;

export interface Example {
  /** Each candidate's features. */
  candidates: Float64Array[];
  /** The index of the right candidate, or -1 for none. */
  right: number;
  weight: number;
}

export interface Prior {
  mean: number;
  deviation: number;
}

/** Each candidate's odds against none. */
export function oddsOf(candidates: Float64Array[], weights: readonly number[]): number[] {
  return candidates.map((features) => {
    let score = 0;
    for (let f = 0; f < weights.length; f++) score += weights[f] * features[f];
    return Math.exp(Math.min(30, score));
  });
}

/** The most probable weights, by Newton's method. With few examples they stay near their priors. */
export function* fittingWeights(examples: Example[], priors: readonly Prior[]): Steps<number[]> {
  let weights = priors.map(({ mean }) => mean);
  let present = logPosterior(examples, priors, weights);
  for (let round = 0, length = 1; round < ROUNDS; round++) {
    yield;
    const step = solve(new Matrix(present.curvature), Matrix.columnVector(present.slope)).to1DArray();
    if (step.every((change) => Math.abs(change) < 0.02)) break;
    const trial = weights.map((weight, f) => weight + length * step[f]);
    const next = logPosterior(examples, priors, trial);
    if (next.value > present.value) [weights, present, length] = [trial, next, 1];
    else length /= 3;
  }
  return weights;
}

/**
 * By what factor the odds of any candidate's being right differ between the examples and other `cases`:
 * people label some errors fully and others not at all. It is found by EM (Saerens, Latinne and
 * Decaestecker's adjustment), among cases that are as near to a candidate as most right examples are.
 */
export function priorShift(examples: Example[], cases: Float64Array[][], weights: readonly number[]): number {
  const totalOf = (candidates: Float64Array[]) => sum(oddsOf(candidates, weights));
  const known = examples.map((example) => ({ ...example, total: totalOf(example.candidates) }));
  const positives = Float64Array.from(
    known.filter(({ right }) => right >= 0),
    ({ total }) => total,
  ).sort();
  const near = positives.at(Math.floor(positives.length / 4)) ?? 0;
  const weightOf = (positive: boolean) =>
    1 + sum(known, ({ right, total, weight }) => (total >= near && right >= 0 === positive ? weight : 0));
  const trainingOdds = weightOf(true) / weightOf(false);
  const totals = cases.map(totalOf).filter((total) => total >= near);
  let shift = 1;
  for (let round = 0; round < SHIFT_ROUNDS; round++) {
    const right = sum(totals, (total) => (shift * total) / (1 + shift * total));
    shift =
      (right + (SHIFT_PRIOR * trainingOdds) / (1 + trainingOdds)) /
      (totals.length - right + SHIFT_PRIOR / (1 + trainingOdds)) /
      trainingOdds;
  }
  return shift;
}

/** The log posterior, with its first and negated second derivatives. */
function logPosterior(examples: Example[], priors: readonly Prior[], weights: number[]) {
  const size = weights.length;
  const slope = priors.map(({ mean, deviation }, f) => (mean - weights[f]) / deviation ** 2);
  const curvature = priors.map(({ deviation }, f) =>
    Float64Array.from(weights, (_, g) => Number(f === g) / deviation ** 2),
  );
  let value = -sum(priors, ({ mean, deviation }, f) => ((weights[f] - mean) / deviation) ** 2 / 2);
  const addOuter = (features: Float64Array, scale: number) => {
    for (let f = 0; f < size; f++)
      for (let g = 0; g <= f; g++) curvature[f][g] += scale * features[f] * features[g];
  };
  for (const { candidates, right, weight } of examples) {
    const odds = oddsOf(candidates, weights);
    const total = odds.reduce((sum, each) => sum + each, 1);
    const mean = new Float64Array(size);
    candidates.forEach((features, c) => {
      for (let f = 0; f < size; f++) mean[f] += (odds[c] / total) * features[f];
      if (odds[c] > 1e-4 * total) addOuter(features, (weight * odds[c]) / total);
    });
    addOuter(mean, -weight);
    for (let f = 0; f < size; f++) slope[f] += weight * ((right < 0 ? 0 : candidates[right][f]) - mean[f]);
    value += weight * Math.log((right < 0 ? 1 : odds[right]) / total);
  }
  return {
    value,
    slope,
    curvature: curvature.map((row, f) => [...row].map((entry, g) => (g <= f ? entry : curvature[g][f]))),
  };
}
