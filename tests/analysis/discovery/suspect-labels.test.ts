import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { findSuspectLabels } from '@/lib/analysis/discovery/suspect-labels';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';

const { data } = demoCourse();
const { labels } = demoTruth();
const errors = [...group(labels, ({ misconception }) => misconception).values()];

test('responses contradict labels given to the wrong error, and hardly any right one', () => {
  const wrong = errors.map((own, i) => ({
    ...errors[(i + 5) % errors.length][0],
    misconception: own[0].misconception,
  }));
  const suspects = findSuspectLabels(data, fitAbility(data), [
    ...errors.flatMap((own) => own.slice(1)),
    ...wrong,
  ]);
  const caught = suspects.filter(({ option }) => wrong.some((label) => label.option === option));
  expect(caught.length).toBeGreaterThan(wrong.length / 2);
  expect(suspects.length - caught.length).toBeLessThan(labels.length / 50);
});
