import { expect, test } from 'vitest';
import { accuracy, auc, likeliest, logLoss, macroF1 } from '@/lib/analysis/metrics/predictions';

const predictions = {
  probabilities: Float32Array.of(0.5, 0.25, 0.25, 0.125, 0.125, 0.75, 0.5, 0.5, 0),
  outcomes: Int8Array.of(0, 1, 1),
};

test('log-loss, and the accuracy of the first likeliest outcome', () => {
  expect(logLoss(predictions)).toBeCloseTo((5 * Math.LN2) / 3, 12);
  expect([...likeliest(predictions)]).toEqual([0, 2, 0]);
  expect(accuracy(likeliest(predictions), predictions.outcomes)).toBe(1 / 3);
});

test('a forecast of zero that comes true has a large, finite cost', () => {
  expect(logLoss({ probabilities: Float32Array.of(0, 1), outcomes: Int8Array.of(0) })).toBeCloseTo(16.118, 3);
});

test('macro F1 of the most chosen option is the paper’s 0.18, whatever the unused classes', () => {
  const actual = Int32Array.from([57, 25, 11, 7].flatMap((count, option) => Array(count).fill(option)));
  expect(macroF1(new Int32Array(100), actual, 9)).toBeCloseTo((2 * 57) / 157 / 4, 12);
});

test('AUC counts ties as half, and needs both kinds', () => {
  expect(auc(Float32Array.of(0.9, 0.5, 0.2), Float32Array.of(0.5, 0.1))).toBe(4.5 / 6);
  expect(auc(Float32Array.of(0.9), Float32Array.of())).toBeUndefined();
});
