import { expect, test } from 'vitest';
import { agreement } from '@/lib/analysis/metrics/agreement';
import recorded from './scikit-learn.json';

const near = ({ ari, fowlkesMallows }) => ({
  ari: expect.closeTo(ari, 12),
  fowlkesMallows: expect.closeTo(fowlkesMallows, 12),
});

test.each(recorded.cases)('agrees with scikit-learn: $name', (each) => {
  expect(agreement(each.truth, each.found)).toEqual(near(each));
});

test('agrees with scikit-learn where the pair counts pass 32 bits', () => {
  const truth = Int32Array.from({ length: 300_000 }, (_, i) => i % 3);
  const found = truth.map((group, i) => group + (i % 5 > 0 ? (i % 6) >> 1 : 0));
  expect(agreement(truth, found)).toEqual(near(recorded.large));
});

test('refuses groupings of different lengths', () => {
  expect(() => agreement([0, 1], [0])).toThrow(RangeError);
});
