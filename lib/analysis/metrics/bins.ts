import { sum } from 'd3-array';

/** Forecasts gathered in numbered bins, each to be set against how often it came true. */
export class Bins {
  private readonly sums: { responses: number; predicted: number; observed: number }[];

  constructor(count = 10) {
    this.sums = Array.from({ length: count }, () => ({ responses: 0, predicted: 0, observed: 0 }));
  }

  /** By default the bins are equal ranges of probability. A `bin` beyond the last is ignored. */
  add(probability: number, outcome: boolean, bin = this.binOf(probability)): void {
    const sums = this.sums.at(bin);
    if (!sums) return;
    sums.responses += 1;
    sums.predicted += probability;
    sums.observed += Number(outcome);
  }

  /** Each bin's mean forecast and outcome, which are 0 for an empty bin. */
  get means() {
    return this.sums.map(({ responses, predicted, observed }) => ({
      responses,
      predicted: predicted / Math.max(1, responses),
      observed: observed / Math.max(1, responses),
    }));
  }

  /** The expected calibration error: the mean gap between a forecast's bin and its outcomes. */
  get calibrationError(): number {
    const gaps = this.sums.reduce((sum, { predicted, observed }) => sum + Math.abs(predicted - observed), 0);
    const responses = sum(this.sums, (bin) => bin.responses);
    return gaps / Math.max(1, responses);
  }

  private binOf(probability: number): number {
    return Math.min(this.sums.length - 1, Math.floor(probability * this.sums.length));
  }
}
