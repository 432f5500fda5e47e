/** The nominal response model, fitted by marginal maximum likelihood on a grid of abilities. */
import { sum } from 'd3-array';
import { JointNewtonStep, type NormalPrior } from '@/lib/analysis/statistics/logistic';
import type { AbilityModel } from '@/lib/data/analysis';
import {
  isWrong,
  MAX_OPTIONS,
  NONE,
  optionsOf,
  selectStudents,
  type Bank,
  type Dataset,
} from '@/lib/data/dataset';
import { finished, type Steps } from '@/lib/data/steps';
import { AbilityPosterior, GRID, priorDensity } from './ability-posterior';
import { optionProbabilities } from './option-probabilities';

const ROUNDS = 8;
/** Wide enough to matter only for an option that nobody chose. */
const BIAS_VARIANCE = 4;

const TERMS = ['bias', 'slope'] as const;
type Term = (typeof TERMS)[number];

type Priors = Record<Term, Record<'key' | 'other', NormalPrior>>;

/** Able students choose the key more often; that fixes which end of the scale is up. */
const firstPriors = (pooled: boolean): Priors => ({
  bias: pooled
    ? { key: { mean: 0.5, variance: 0.5 }, other: { mean: 0, variance: 0.5 } }
    : { key: { mean: 0, variance: BIAS_VARIANCE }, other: { mean: 0, variance: BIAS_VARIANCE } },
  slope: { key: { mean: 1, variance: 0.25 }, other: { mean: 0, variance: 0.1 } },
});

/**
 * `pooled` draws each question's popularities towards those of the course, which predicts rarely answered
 * questions better. It is not for finding errors, where a popular option would seem chosen beyond expectation.
 */
export function fitAbility(data: Dataset, { pooled = false } = {}): AbilityModel {
  return finished(fittingAbility(data, pooled));
}

export function* fittingAbility(data: Dataset, pooled = false): Steps<AbilityModel> {
  const options = [...data.questionOf.keys()];
  const keys = options.filter((option) => roleOf(data, option) === 'key');
  const others = options.filter((option) => isWrong(data, option));
  const priors = firstPriors(pooled);
  const model = {
    bias: logShares(data, { pooled }),
    slope: Float32Array.from(options, (option) => priors.slope[roleOf(data, option)].mean),
  };
  if (pooled) centre(data, model.bias);
  for (let round = 0; round < ROUNDS; round++) {
    const { counts, abilities } = yield* eStep(data, model, data.students.keys());
    const variances = yield* mStep(model, data, data.questions.keys(), counts, priors);
    standardise(model, abilities);
    for (const term of pooled ? TERMS : (['slope'] as const)) {
      priors[term] = {
        key: refit(priors[term].key, keys, model[term], variances[term]),
        other: { ...refit(priors[term].other, others, model[term], variances[term]), mean: 0 },
      };
    }
  }
  return model;
}

/** Refits some questions in place, while the others fix the scale of ability. `students` are all who answered them. */
export function* refittingQuestions(
  data: Dataset,
  model: AbilityModel,
  questions: number[],
  students: number[],
): Steps {
  const priors = firstPriors(false);
  const shares = logShares(selectStudents(data, students));
  for (const option of questions.flatMap((q) => optionsOf(data, q))) {
    model.bias[option] = shares[option];
    model.slope[option] = priors.slope[roleOf(data, option)].mean;
  }
  for (let round = 0; round < ROUNDS; round++) {
    const { counts } = yield* eStep(data, model, students);
    yield* mStep(model, data, questions, counts, priors);
  }
}

function roleOf({ optionStart, questionOf, questions }: Bank, option: number): 'key' | 'other' {
  return option - optionStart[questionOf[option]] === questions[questionOf[option]].key ? 'key' : 'other';
}

/**
 * The log of each option's share of its question's responses. Half a response is added to each, so that none is
 * impossible; with `pooled`, those halves go to the key as often as the course's responses do.
 */
export function logShares(data: Dataset, { pooled = false } = {}): Float32Array {
  const { questions, questionOf, optionStart, question, answer } = data;
  const counts = new Float64Array(questionOf.length);
  let [right, keyed] = [0.5, 1];
  for (let row = 0; row < answer.length; row++) {
    if (answer[row] < 0) continue;
    counts[optionStart[question[row]] + answer[row]] += 1;
    right += Number(answer[row] === questions[question[row]].key);
    keyed += Number(questions[question[row]].key !== NONE);
  }
  const totals = new Float64Array(questions.length);
  questionOf.forEach((q, option) => {
    const { key, options } = questions[q];
    const share = isWrong(data, option) ? (1 - right / keyed) / (options.length - 1) : right / keyed;
    totals[q] += counts[option] += pooled && key !== NONE ? (share * options.length) / 2 : 0.5;
  });
  return Float32Array.from(counts, (count, option) => Math.log(count / totals[questionOf[option]]));
}

/** Shifts each question's biases, which changes no probability, to where those of its wrong options average 0. */
function centre(bank: Bank, bias: Float32Array): void {
  bank.questions.forEach(({ key }, q) => {
    const own = bias.subarray(bank.optionStart[q], bank.optionStart[q + 1]);
    const others = own.filter((_, position) => position !== key);
    const mean = others.reduce((sum, value) => sum + value / others.length, 0);
    own.set(own.map((value) => value - mean));
  });
}

/**
 * The E-step: the expected number of students at each level of ability, per option chosen ([option, level]) and in
 * all.
 */
function* eStep(
  data: Dataset,
  model: AbilityModel,
  students: Iterable<number>,
): Steps<{ counts: Float64Array; abilities: Float64Array }> {
  const abilities = GRID.map(priorDensity);
  const counts = new Float64Array(data.questionOf.length * GRID.length);
  const posterior = new AbilityPosterior(data, model);
  for (const student of students) {
    const weights = posterior.of(student);
    weights.forEach((weight, level) => (abilities[level] += weight));
    addCounts(data, student, weights, counts);
    yield;
  }
  return { counts, abilities };
}

function addCounts(data: Dataset, student: number, posterior: Float64Array, counts: Float64Array): void {
  const { historyStart, optionStart, question, answer } = data;
  // A long history leaves weight on only a few levels.
  const low = posterior.findIndex((weight) => weight > 1e-4);
  const high = posterior.findLastIndex((weight) => weight > 1e-4);
  for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
    if (answer[row] < 0) continue;
    const at = (optionStart[question[row]] + answer[row]) * GRID.length;
    for (let level = low; level <= high; level++) counts[at + level] += posterior[level];
  }
}

/** The M-step: one Newton step for each option of the questions in turn. Returns the posterior variances. */
function* mStep(
  model: AbilityModel,
  bank: Bank,
  questions: Iterable<number>,
  counts: Float64Array,
  priors: Priors,
): Steps<Record<Term, Float64Array>> {
  const variances = { bias: new Float64Array(model.bias.length), slope: new Float64Array(model.bias.length) };
  const probabilities = new Float64Array(MAX_OPTIONS);
  for (const q of questions) {
    const { options } = bank.questions[q];
    const first = bank.optionStart[q];
    const answered = GRID.map((_, level) =>
      options.reduce((sum, _, i) => sum + counts[(first + i) * GRID.length + level], 0),
    );
    for (let option = first; option < first + options.length; option++) {
      const [bias, slope] = TERMS.map((term) => priors[term][roleOf(bank, option)]);
      const newton = new JointNewtonStep(model.bias[option], model.slope[option], bias, slope);
      GRID.forEach((ability, level) => {
        optionProbabilities(bank, model, q, ability, probabilities);
        newton.observe(
          counts[option * GRID.length + level],
          answered[level],
          probabilities[option - first],
          ability,
        );
      });
      const { step, variance } = newton.solve();
      model.bias[option] += clamp(step.intercept);
      model.slope[option] += clamp(step.slope);
      variances.bias[option] = variance.intercept;
      variances.slope[option] = variance.slope;
    }
    yield;
  }
  return variances;
}

/** Rescales so that abilities have mean 0 and variance 1, which EM alone takes hundreds of rounds to reach. */
function standardise({ bias, slope }: AbilityModel, abilities: Float64Array): void {
  const moment = (power: number) => sum(abilities, (count, level) => count * GRID[level] ** power);
  const mean = moment(1) / moment(0);
  const deviation = Math.sqrt(moment(2) / moment(0) - mean ** 2);
  for (let option = 0; option < bias.length; option++) {
    bias[option] += slope[option] * mean;
    slope[option] *= deviation;
  }
}

/** Empirical Bayes: fits the prior to the course's own values, counting the old prior as ten options. */
function refit(
  prior: NormalPrior,
  options: number[],
  values: Float32Array,
  variances: Float64Array,
): NormalPrior {
  const average = (start: number, valueOf: (option: number) => number) =>
    options.reduce((sum, option) => sum + valueOf(option), 10 * start) / (options.length + 10);
  const mean = average(prior.mean, (option) => values[option]);
  return {
    mean,
    variance: average(prior.variance, (option) => (values[option] - mean) ** 2 + variances[option]),
  };
}

/** Far from the optimum a full Newton step overshoots. */
function clamp(step: number): number {
  return Math.max(-1, Math.min(1, step));
}
