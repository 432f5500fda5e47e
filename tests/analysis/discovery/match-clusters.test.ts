import { expect, test } from 'vitest';
import { matchClusters } from '@/lib/analysis/discovery/match-clusters';
import { NONE } from '@/lib/data/dataset';

test('a cluster is continued where its members mostly stay, and only once', () => {
  const previous = [
    [1, 2, 3, 4],
    [5, 6, 7],
    [8, 9],
  ];
  expect(
    matchClusters(previous, [
      [5, 6, 10],
      [1, 2],
      [3, 4],
      [8, 11, 12],
    ]),
  ).toEqual([1, 0, NONE, NONE]);
});
