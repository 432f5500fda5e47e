import { expect, test } from 'vitest';
import { agreement } from '@/lib/analysis/metrics/agreement';
import { ariDifference } from '@/lib/analysis/metrics/bootstrap';
import { Random } from '@/lib/data/random';

const random = new Random(1);
const below = (count) => random.below(count);
const blocks = Array.from({ length: 300 }, (_, item) => Math.floor(item / 3));
const truth = blocks.map((block) => (random.uniform() < 0.5 ? block % 40 : below(40)));
const noisy = truth.map((group) => (random.uniform() < 0.7 ? group : below(40)));

test('the interval surrounds the difference, also against a grouping by block', () => {
  const difference = agreement(truth, noisy).ari - agreement(truth, blocks).ari;
  const { low, high } = ariDifference(truth, [noisy, blocks], blocks, below);
  expect(Math.abs((low + high) / 2 - difference)).toBeLessThan(0.03);
  expect(high - low).toBeGreaterThan(0.05);
  expect(low).toBeGreaterThan(0);
});

test('it is paired: a grouping never differs from itself', () => {
  expect(ariDifference(truth, [noisy, noisy], blocks, below)).toEqual({ low: 0, high: 0 });
});
