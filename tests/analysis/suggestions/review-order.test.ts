import { expect, test } from 'vitest';
import { createReviewOrder } from '@/lib/analysis/suggestions/review-order';
import { bankOf } from '@/lib/data/dataset';

test('the queue puts much-chosen options first, unless the run is sure of them', () => {
  const options = [...'ABCDE'].map((name) => ({ name }));
  const order = createReviewOrder(
    bankOf([{ id: 'Q', options, key: 4, subjects: [] }]),
    [20, 100, 50, 0, 900],
  );
  expect(order([0, 0.95, 0, 0])).toEqual([2, 0, 1, 3]);
  expect(order([0, 0, 0, 0])).toEqual([1, 2, 0, 3]);
});
