/** The nominal response model, fitted by marginal maximum likelihood on a grid of abilities. */
import type { AbilityModel } from '@/lib/data/analysis';
import { isWrong, MAX_OPTIONS, type Bank, type Dataset } from '@/lib/data/dataset';

const GRID = Float64Array.from({ length: 21 }, (_, i) => (i - 10) * 0.35);
const LOG_PRIOR = GRID.map((ability) => (-ability * ability) / 2);
const ROUNDS = 8;
/** Wide enough to matter only for an option that nobody chose. */
const BIAS_VARIANCE = 4;

interface Prior {
  mean: number;
  variance: number;
}

export function fitAbility(data: Dataset): AbilityModel {
  const size = data.questionOf.length;
  const isKey = (option: number) =>
    option - data.optionStart[data.questionOf[option]] === data.questions[data.questionOf[option]].key;
  // Able students choose the key more often; that fixes which end of the scale is up.
  let priors = { key: { mean: 1, variance: 0.25 }, other: { mean: 0, variance: 0.1 } };
  const priorOf = (option: number) => (isKey(option) ? priors.key : priors.other);
  const model = {
    bias: logShares(data),
    slope: Float32Array.from({ length: size }, (_, option) => priorOf(option).mean),
  };
  const options = [...data.questionOf.keys()];
  const [keys, others] = [options.filter(isKey), options.filter((option) => isWrong(data, option))];
  for (let round = 0; round < ROUNDS; round++) {
    const { counts, abilities } = expectedCounts(data, model);
    const slopeVariance = improve(model, data, counts, priorOf);
    standardise(model, abilities);
    priors = {
      key: refit(priors.key, keys, model.slope, slopeVariance),
      other: { ...refit(priors.other, others, model.slope, slopeVariance), mean: 0 },
    };
  }
  return model;
}

/** Each student's posterior mean ability; 0 for one who has not answered. */
export function estimateAbilities(data: Dataset, model: AbilityModel): Float32Array {
  const abilities = new Float32Array(data.students.length);
  forEachPosterior(data, model, (student, posterior) => {
    abilities[student] = posterior.reduce((mean, weight, level) => mean + weight * GRID[level], 0);
  });
  return abilities;
}

/** Writes the probability of each of a question's options into `into`. */
export function optionProbabilities(
  bank: Bank,
  model: AbilityModel,
  question: number,
  ability: number,
  into: Float64Array,
): void {
  const first = bank.optionStart[question];
  const count = bank.optionStart[question + 1] - first;
  let total = 0;
  for (let i = 0; i < count; i++)
    total += into[i] = Math.exp(model.bias[first + i] + model.slope[first + i] * ability);
  for (let i = 0; i < count; i++) into[i] /= total;
}

/** The log of each option's share of its question's responses, smoothed so that none is impossible. */
export function logShares(data: Dataset, counted: (row: number) => boolean = () => true): Float32Array {
  const counts = new Float64Array(data.questionOf.length).fill(0.5);
  data.answer.forEach((answer, row) => {
    if (answer >= 0 && counted(row)) counts[data.optionStart[data.question[row]] + answer] += 1;
  });
  const totals = new Float64Array(data.questions.length);
  counts.forEach((count, option) => (totals[data.questionOf[option]] += count));
  return Float32Array.from(counts, (count, option) => Math.log(count / totals[data.questionOf[option]]));
}

/** How many students are expected at each level: of each option's choosers, [option, level], and of all. */
function expectedCounts(
  data: Dataset,
  model: AbilityModel,
): { counts: Float64Array; abilities: Float64Array } {
  const abilities = LOG_PRIOR.map(Math.exp);
  const counts = new Float64Array(data.questionOf.length * GRID.length);
  const { historyStart, optionStart, question, answer } = data;
  forEachPosterior(data, model, (student, posterior) => {
    posterior.forEach((weight, level) => (abilities[level] += weight));
    // A long history leaves weight on only a few levels.
    const low = posterior.findIndex((weight) => weight > 1e-4);
    const high = posterior.findLastIndex((weight) => weight > 1e-4);
    for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
      if (answer[row] < 0) continue;
      const at = (optionStart[question[row]] + answer[row]) * GRID.length;
      for (let level = low; level <= high; level++) counts[at + level] += posterior[level];
    }
  });
  return { counts, abilities };
}

function forEachPosterior(
  data: Dataset,
  model: AbilityModel,
  visit: (student: number, posterior: Float64Array) => void,
): void {
  const { historyStart, optionStart, question, answer } = data;
  const levels = GRID.length;
  const logLikelihood = new Float32Array(data.questionOf.length * levels);
  const probabilities = new Float64Array(MAX_OPTIONS);
  data.questions.forEach(({ options }, q) => {
    GRID.forEach((ability, level) => {
      optionProbabilities(data, model, q, ability, probabilities);
      for (let i = 0; i < options.length; i++)
        logLikelihood[(optionStart[q] + i) * levels + level] = Math.log(probabilities[i]);
    });
  });
  const posterior = new Float64Array(levels);
  for (let student = 0; student < data.students.length; student++) {
    posterior.set(LOG_PRIOR);
    for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
      if (answer[row] < 0) continue;
      const at = (optionStart[question[row]] + answer[row]) * levels;
      for (let level = 0; level < levels; level++) posterior[level] += logLikelihood[at + level];
    }
    const peak = Math.max(...posterior);
    let total = 0;
    for (let level = 0; level < levels; level++)
      total += posterior[level] = Math.exp(posterior[level] - peak);
    for (let level = 0; level < levels; level++) posterior[level] /= total;
    visit(student, posterior);
  }
}

/** One Newton step for each option in turn. Returns the posterior variance of each slope. */
function improve(
  model: AbilityModel,
  bank: Bank,
  counts: Float64Array,
  priorOf: (option: number) => Prior,
): Float64Array {
  const slopeVariance = new Float64Array(bank.questionOf.length);
  const probabilities = new Float64Array(MAX_OPTIONS);
  bank.questions.forEach(({ options }, q) => {
    const first = bank.optionStart[q];
    const answered = GRID.map((_, level) =>
      options.reduce((sum, _, i) => sum + counts[(first + i) * GRID.length + level], 0),
    );
    for (let option = first; option < first + options.length; option++) {
      const prior = priorOf(option);
      let [dBias, dSlope] = [
        -model.bias[option] / BIAS_VARIANCE,
        (prior.mean - model.slope[option]) / prior.variance,
      ];
      let [bb, bs, ss] = [1 / BIAS_VARIANCE, 0, 1 / prior.variance];
      GRID.forEach((ability, level) => {
        optionProbabilities(bank, model, q, ability, probabilities);
        const p = probabilities[option - first];
        const residual = counts[option * GRID.length + level] - answered[level] * p;
        const information = answered[level] * p * (1 - p);
        dBias += residual;
        dSlope += residual * ability;
        bb += information;
        bs += information * ability;
        ss += information * ability * ability;
      });
      const determinant = bb * ss - bs * bs;
      model.bias[option] += clamp((ss * dBias - bs * dSlope) / determinant);
      model.slope[option] += clamp((bb * dSlope - bs * dBias) / determinant);
      slopeVariance[option] = bb / determinant;
    }
  });
  return slopeVariance;
}

/** Rescales so that abilities have mean 0 and variance 1, which EM alone takes hundreds of rounds to reach. */
function standardise({ bias, slope }: AbilityModel, abilities: Float64Array): void {
  const moment = (power: number) =>
    abilities.reduce((sum, count, level) => sum + count * GRID[level] ** power, 0);
  const mean = moment(1) / moment(0);
  const deviation = Math.sqrt(moment(2) / moment(0) - mean ** 2);
  for (let option = 0; option < bias.length; option++) {
    bias[option] += slope[option] * mean;
    slope[option] *= deviation;
  }
}

/** Empirical Bayes: the course says how much its slopes vary, with the old prior counted as ten options. */
function refit(prior: Prior, options: number[], slope: Float32Array, slopeVariance: Float64Array): Prior {
  const average = (start: number, valueOf: (option: number) => number) =>
    options.reduce((sum, option) => sum + valueOf(option), 10 * start) / (options.length + 10);
  const mean = average(prior.mean, (option) => slope[option]);
  return {
    mean,
    variance: average(prior.variance, (option) => (slope[option] - mean) ** 2 + slopeVariance[option]),
  };
}

/** Far from the optimum a full Newton step overshoots. */
function clamp(step: number): number {
  return Math.max(-1, Math.min(1, step));
}
