import { expect, test } from 'vitest';
import { kMeans } from '@/lib/analysis/discovery/clustering/k-means';
import { Random } from '@/lib/data/random';

const sorted = (groups) => groups.map((group) => group.toSorted((a, b) => a - b)).sort(([a], [b]) => a - b);

test('k-means separates what is apart', () => {
  const points = [
    [0, 0],
    [9, 9],
    [0, 1],
    [9, 8],
    [-9, 9],
  ];
  expect(sorted(kMeans(points, 3, new Random(1)))).toEqual([[0, 2], [1, 3], [4]]);
});

test('k above the number of distinct points gives each its own group', () => {
  expect(sorted(kMeans([[1], [1], [2]], 3, new Random(1)))).toEqual([[0, 1], [2]]);
  expect(kMeans([], 3, new Random(1))).toEqual([]);
});
