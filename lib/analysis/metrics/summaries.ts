export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The sample standard deviation, which is NaN for one value. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(
    (mean(values.map((value) => (value - centre) ** 2)) * values.length) / (values.length - 1),
  );
}
