import type { AbilityModel } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';

export const GRID = Float64Array.from({ length: 21 }, (_, i) => (i - 10) * 0.35);
export const LOG_PRIOR = GRID.map((ability) => (-ability * ability) / 2);
const LEVELS = GRID.length;

/** How probable each level of ability is for a student. It works out only the questions that it meets. */
export class Posteriors {
  /** [option, level] */
  private readonly logLikelihood: Float32Array;
  private readonly ready: Uint8Array;
  private readonly posterior = new Float64Array(LEVELS);

  constructor(
    private readonly data: Dataset,
    private readonly model: AbilityModel,
  ) {
    this.logLikelihood = new Float32Array(data.questionOf.length * LEVELS);
    this.ready = new Uint8Array(data.questions.length);
  }

  /** The next call overwrites it. */
  of(student: number): Float64Array {
    const { posterior, logLikelihood, ready } = this;
    const { historyStart, optionStart, question, answer } = this.data;
    posterior.set(LOG_PRIOR);
    for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
      if (answer[row] < 0) continue;
      if (!ready[question[row]]) this.prepare(question[row]);
      const at = (optionStart[question[row]] + answer[row]) * LEVELS;
      for (let level = 0; level < LEVELS; level++) posterior[level] += logLikelihood[at + level];
    }
    let [peak, total] = [-Infinity, 0];
    for (let level = 0; level < LEVELS; level++) peak = Math.max(peak, posterior[level]);
    for (let level = 0; level < LEVELS; level++)
      total += posterior[level] = Math.exp(posterior[level] - peak);
    for (let level = 0; level < LEVELS; level++) posterior[level] /= total;
    return posterior;
  }

  /** 0 for one who has not answered. */
  meanOf(student: number): number {
    return this.of(student).reduce((mean, weight, level) => mean + weight * GRID[level], 0);
  }

  private prepare(question: number): void {
    const { bias, slope } = this.model;
    const [first, end] = this.data.optionStart.subarray(question, question + 2);
    for (let level = 0; level < LEVELS; level++) {
      let total = 0;
      for (let option = first; option < end; option++)
        total += Math.exp(bias[option] + slope[option] * GRID[level]);
      const logTotal = Math.log(total);
      for (let option = first; option < end; option++)
        this.logLikelihood[option * LEVELS + level] = bias[option] + slope[option] * GRID[level] - logTotal;
    }
    this.ready[question] = 1;
  }
}
