import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Constraints } from '@/lib/analysis/discovery/clustering/constraints';
import { Linkage } from '@/lib/analysis/discovery/clustering/linkage';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { wrongOptions } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import { buildLinks } from '@/lib/data/links';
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
