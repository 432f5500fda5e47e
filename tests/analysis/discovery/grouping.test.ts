import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { Constraints } from '@/lib/analysis/discovery/clustering/constraints';
import { kMeans } from '@/lib/analysis/discovery/clustering/k-means';
import { Linkage } from '@/lib/analysis/discovery/clustering/linkage';
import { CoSelections } from '@/lib/analysis/discovery/evidence/co-selection';
import { scorePairs } from '@/lib/analysis/discovery/evidence/pair-scores';
import { matchClusters } from '@/lib/analysis/discovery/match-clusters';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import { locate, NONE, wrongOptions } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import { buildLinks, linksOf } from '@/lib/data/links';
import { Random } from '@/lib/data/random';

const sorted = (groups) => groups.map((group) => group.toSorted((a, b) => a - b)).sort(([a], [b]) => a - b);

test('linkage merges as plain average linkage does', () => {
  const { data } = simulate({ students: 1, questions: 4 });
  const options = wrongOptions(data);
  const property = fc.property(fc.integer(), fc.integer({ min: 0, max: 11 }), (seed, cut) => {
    const random = new Random(seed);
    const table = Float32Array.from({ length: 256 }, () => 0.05 + 0.9 * random.uniform());
    const tie = (a, b) => table[Math.min(a, b) * 16 + Math.max(a, b)];
    const graph = buildLinks(16, (a) =>
      options.includes(a) ? options.filter((b) => b !== a).map((b) => [b, tie(a, b)]) : [],
    );
    let groups = options.map((option) => [option]);
    for (let merges = 0; merges < cut; merges++) {
      const height = ([x, y]) =>
        x.flatMap((a) => y.map((b) => tie(a, b))).reduce((sum, p) => sum + p) / (x.length * y.length);
      const [best] = groups
        .flatMap((x, i) => groups.slice(0, i).map((y) => [x, y]))
        .sort((p, q) => height(q) - height(p));
      groups = [...groups.filter((group) => !best.includes(group)), best.flat()];
    }
    expect(sorted(new Linkage(graph, new Constraints(data, options, NO_GUIDANCE)).groups(cut))).toEqual(
      sorted(groups),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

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

test('in a large bank, chance ties an option to few of other subjects', () => {
  const size = { questions: 1500, subjects: 50, students: 560, responsesPerStudent: 100 };
  const { data } = simulate({ ...size, errorsPerSubject: 0 });
  const options = wrongOptions(data);
  const ties = scorePairs(
    options,
    new OptionSimilarity(data),
    new CoSelections(new AbilityBaseline(data, fitAbility(data))),
  );
  const subjectOf = (option) => locate(data, option).question.subjects[0];
  const strays = options
    .flatMap((option) => linksOf(ties, option).filter(([other]) => subjectOf(other) !== subjectOf(option)))
    .reduce((sum, [, logOdds]) => sum + sigmoid(logOdds), 0);
  expect(strays / options.length).toBeLessThan(0.001);
});
