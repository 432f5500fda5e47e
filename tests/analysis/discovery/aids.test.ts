import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { layOut } from '@/lib/analysis/discovery/map-layout';
import { findSuspectLabels } from '@/lib/analysis/discovery/suspect-labels';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { coSelectionMatrix } from '@/lib/analysis/statistics/co-selection-matrix';
import { Adviser } from '@/lib/analysis/suggestions/adviser';
import { createReviewOrder } from '@/lib/analysis/suggestions/review-order';
import { createSuggester } from '@/lib/analysis/suggestions/suggestions';
import { wrongOptions, bankOf } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import { buildLinks } from '@/lib/data/links';
import { ByQuestion } from '@/lib/data/responses';
import { finished } from '@/lib/data/steps';
import { readCourse } from '@/lib/formats/read-course';

const { data } = demoCourse();
const { labels } = demoTruth();
const errors = [...group(labels, ({ misconception }) => misconception).values()];

test('responses contradict labels given to the wrong error, and hardly any right one', () => {
  const wrong = errors.map((own, i) => ({
    ...errors[(i + 5) % errors.length][0],
    misconception: own[0].misconception,
  }));
  const doubts = findSuspectLabels(data, fitAbility(data), [
    ...errors.flatMap((own) => own.slice(1)),
    ...wrong,
  ]);
  const caught = doubts.filter(({ option }) => wrong.some((label) => label.option === option));
  expect(caught.length).toBeGreaterThan(wrong.length / 2);
  expect(doubts.length - caught.length).toBeLessThan(labels.length / 50);
});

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

test('a new label is suggested at once, with itself as the example, before any refit', () => {
  const refits = [];
  const adviser = new Adviser(createSuggester(data), (refit) => refits.push(refit));
  const [[first, second], known] = [errors[0], errors.slice(5).flat()];
  const advise = (some) => finished(adviser.advising({ ...NO_GUIDANCE, labels: some }));
  advise(known);
  expect(advise([...known, first])(second.option)).toContainEqual(
    expect.objectContaining({
      misconception: first.misconception,
      example: first.option,
      reasons: expect.arrayContaining(['subject']),
    }),
  );
  expect(refits).toHaveLength(0);
  advise(labels);
  expect(refits).toHaveLength(1);
});

test('the queue puts much-chosen options first, unless the run is sure of them', () => {
  const options = [...'ABCDE'].map((name) => ({ name }));
  const order = createReviewOrder(
    bankOf([{ id: 'Q', options, key: 4, subjects: [] }]),
    [20, 100, 50, 0, 900],
  );
  expect(order([0, 0.95, 0, 0])).toEqual([2, 0, 1, 3]);
  expect(order([0, 0, 0, 0])).toEqual([1, 2, 0, 3]);
});
