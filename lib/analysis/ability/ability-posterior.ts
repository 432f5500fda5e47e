import type { AbilityModel } from '@/lib/data/analysis';
import { MAX_OPTIONS, type Dataset } from '@/lib/data/dataset';
import { optionProbabilities } from './option-probabilities';

/** The levels of ability that the model is fitted on. */
export const GRID = Float64Array.from({ length: 21 }, (_, i) => (i - 10) * 0.35);
/** The weights are rescaled when their sum falls below this, long before they could underflow. */
const RESCALE_BELOW = 1e-20;
/** No level's weight stays at 0, or later answers could never bring it back. */
const LEAST_WEIGHT = 1e-200;

const scratch = new Float64Array(MAX_OPTIONS);

/** The standard normal density, without its constant factor. */
export function priorDensity(ability: number): number {
  return Math.exp((-ability * ability) / 2);
}

/** The posterior of one student's ability on a grid, updated answer by answer. It is reused for the next student. */
export class AbilityPosterior {
  /** [option, level] P(option | ability). A question is filled in when it is first needed. */
  private readonly table: Float32Array;
  private readonly filled: Uint8Array;
  private readonly prior: Float64Array;
  /** Per level: the prior times the likelihood of the answers so far, and the same normalised to sum to 1. */
  private readonly weights: Float64Array;
  private readonly normalised: Float64Array;

  constructor(
    private readonly data: Dataset,
    private readonly model: AbilityModel,
    private readonly levels: Float64Array = GRID,
  ) {
    this.table = new Float32Array(data.questionOf.length * levels.length);
    this.filled = new Uint8Array(data.questions.length);
    this.prior = levels.map(priorDensity);
    this.weights = this.prior.slice();
    this.normalised = new Float64Array(levels.length);
  }

  /** Each level's probability, given all of a student's answers. */
  of(student: number): Float64Array {
    const { historyStart } = this.data;
    this.reset();
    for (let row = historyStart[student]; row < historyStart[student + 1]; row++) this.observe(row);
    return this.probabilities();
  }

  reset(): void {
    this.weights.set(this.prior);
  }

  observe(row: number): void {
    if (this.data.answer[row] < 0) return;
    const { weights, table } = this;
    const at = this.placeOf(row);
    let total = 0;
    for (let level = 0; level < weights.length; level++) total += weights[level] *= table[at + level];
    if (total > RESCALE_BELOW) return;
    for (let level = 0; level < weights.length; level++)
      weights[level] = weights[level] / total + LEAST_WEIGHT;
  }

  /** Each level's probability, given the observed answers but that in the row `without`. The next call overwrites it. */
  probabilities(without?: number): Float64Array {
    const { weights, table, normalised } = this;
    const at = without === undefined || this.data.answer[without] < 0 ? undefined : this.placeOf(without);
    let total = 0;
    for (let level = 0; level < weights.length; level++)
      total += normalised[level] = at === undefined ? weights[level] : weights[level] / table[at + level];
    const scale = 1 / total;
    for (let level = 0; level < weights.length; level++) normalised[level] *= scale;
    return normalised;
  }

  mean(probabilities: Float64Array): number {
    let mean = 0;
    for (let level = 0; level < probabilities.length; level++)
      mean += probabilities[level] * this.levels[level];
    return mean;
  }

  /** [option, level] P(option | ability) for the whole bank. */
  likelihoods(): Float32Array {
    for (const question of this.data.questions.keys()) if (!this.filled[question]) this.fill(question);
    return this.table;
  }

  /** Where the option chosen in a response begins in the table. */
  private placeOf(row: number): number {
    const { optionStart, question, answer } = this.data;
    if (!this.filled[question[row]]) this.fill(question[row]);
    return (optionStart[question[row]] + answer[row]) * this.levels.length;
  }

  private fill(question: number): void {
    const { data, levels, table } = this;
    const [first, end] = data.optionStart.subarray(question, question + 2);
    for (let level = 0; level < levels.length; level++) {
      optionProbabilities(data, this.model, question, levels[level], scratch);
      for (let option = first; option < end; option++)
        table[option * levels.length + level] = scratch[option - first];
    }
    this.filled[question] = 1;
  }
}
