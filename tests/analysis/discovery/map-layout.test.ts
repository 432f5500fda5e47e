import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { layOut } from '@/lib/analysis/discovery/map-layout';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { wrongOptions } from '@/lib/data/dataset';
import { buildLinks } from '@/lib/data/links';

const { data } = demoCourse();
const { labels } = demoTruth();
const errors = [...group(labels, ({ misconception }) => misconception).values()];

test('the map gives each wrong option a place of its own, nearest to one of its own cluster', () => {
  const clusters = errors.map((own) => ({ members: own.map(({ option }) => ({ option, confidence: 1 })) }));
  const map = layOut(
    data,
    clusters,
    buildLinks(data.questionOf.length, () => []),
  );
  const placed = [...data.questionOf.keys()].filter((option) => Number.isFinite(map[2 * option]));
  expect(placed).toEqual(wrongOptions(data));
  const distance = (a, b) => Math.hypot(map[2 * a] - map[2 * b], map[2 * a + 1] - map[2 * b + 1]);
  for (const own of errors) {
    const { option } = own[0];
    const [nearest] = placed
      .filter((other) => other !== option)
      .sort((a, b) => distance(option, a) - distance(option, b));
    expect(distance(option, nearest)).toBeGreaterThan(1);
    expect(own.map((label) => label.option)).toContain(nearest);
  }
});
