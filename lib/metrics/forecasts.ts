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
  const gaps = new Float64Array(10);
  for (const { probability, outcome } of forecasts)
    gaps[Math.min(9, Math.floor(probability * 10))] += probability - Number(outcome);
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / Math.max(1, forecasts.length);
}
