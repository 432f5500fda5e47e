/** Scores of predicted outcomes. */

/** A row of probabilities per response, and the position in it of what came about. */
export interface Predictions {
  probabilities: Float32Array;
  outcomes: Int8Array;
}

/** Probabilities are raised to this, so that a forecast of 0 that comes true has a finite loss. */
const LEAST_PROBABILITY = 1e-7;

/** In nats per response. */
export function logLoss({ probabilities, outcomes }: Predictions): number {
  const width = probabilities.length / outcomes.length;
  let total = 0;
  for (let i = 0; i < outcomes.length; i++)
    total -= Math.log(Math.max(LEAST_PROBABILITY, probabilities[i * width + outcomes[i]]));
  return total / Math.max(1, outcomes.length);
}

/** The likeliest outcome of each response. Of equally likely ones, the first. */
export function likeliest({ probabilities, outcomes }: Predictions): Int8Array {
  const width = probabilities.length / outcomes.length;
  return outcomes.map((_, i) => {
    let best = 0;
    for (let k = 1; k < width; k++)
      if (probabilities[i * width + k] > probabilities[i * width + best]) best = k;
    return best;
  });
}

export function accuracy(predicted: ArrayLike<number>, actual: Int8Array | Int32Array): number {
  let hits = 0;
  for (let i = 0; i < actual.length; i++) hits += Number(predicted[i] === actual[i]);
  return hits / actual.length;
}

/** The mean F1 of the classes numbered below `count`. One that is neither predicted nor met has no F1. */
export function macroF1(predicted: Int32Array, actual: Int32Array, count: number): number {
  const [hits, mentions] = [new Float64Array(count), new Float64Array(count)];
  actual.forEach((truth, i) => {
    mentions[truth] += 1;
    mentions[predicted[i]] += 1;
    hits[truth] += Number(predicted[i] === truth);
  });
  const scores = hits.map((hit, i) => (2 * hit) / mentions[i]).filter((score) => !Number.isNaN(score));
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** The chance that a positive case scores above a negative one, ties counting half. Undefined without both. */
export function auc(positive: Float32Array, negative: Float32Array): number | undefined {
  if (positive.length === 0 || negative.length === 0) return undefined;
  const others = negative.toSorted();
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positive.toSorted()) {
    while (others[below] < score) below++;
    while (others[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (positive.length * negative.length);
}
