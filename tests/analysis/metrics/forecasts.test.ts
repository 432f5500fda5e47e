import { expect, test } from 'vitest';
import { averagePrecision, calibrationError } from '@/lib/analysis/metrics/forecasts';

const forecasts = (...pairs) => pairs.map(([probability, outcome]) => ({ probability, outcome }));

test('average precision takes equal forecasts together', () => {
  expect(averagePrecision(forecasts([0.9, true], [0.8, false], [0.7, true]))).toBeCloseTo((1 + 2 / 3) / 2);
  expect(averagePrecision(forecasts([0.5, true], [0.5, false]))).toBe(0.5);
  expect(averagePrecision([])).toBe(0);
});

test('calibration errors cancel within a bin, and not between bins', () => {
  expect(calibrationError(forecasts([0.5, true], [0.5, false]))).toBe(0);
  expect(calibrationError(forecasts([0.2, true], [1, false]))).toBeCloseTo(0.9);
});
