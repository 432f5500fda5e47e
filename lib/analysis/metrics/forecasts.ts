import { Bins } from './bins';

/** A probability that was given, and whether the thing turned out true. */
export interface Forecast {
  probability: number;
  outcome: boolean;
}

/** The mean, over the true outcomes, of the precision among forecasts at least as high. 0 where none is true. */
export function averagePrecision(forecasts: readonly Forecast[]): number {
  const sorted = forecasts.toSorted((a, b) => b.probability - a.probability);
  let [found, counted, total] = [0, 0, 0];
  sorted.forEach(({ probability, outcome }, i) => {
    found += Number(outcome);
    if (sorted.at(i + 1)?.probability === probability) return;
    total += ((found - counted) * found) / (i + 1);
    counted = found;
  });
  return total / Math.max(1, found);
}

/** The expected calibration error: the mean gap between forecast and outcome, in ten bins of equal width. */
export function calibrationError(forecasts: readonly Forecast[]): number {
  const bins = new Bins();
  for (const { probability, outcome } of forecasts) bins.add(probability, outcome);
  return bins.calibrationError;
}
