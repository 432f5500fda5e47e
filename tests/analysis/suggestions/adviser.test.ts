import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { Adviser } from '@/lib/analysis/suggestions/adviser';
import { createSuggester } from '@/lib/analysis/suggestions/suggestions';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import { finished } from '@/lib/data/steps';

const { data } = demoCourse();
const { labels } = demoTruth();
const errors = [...group(labels, ({ misconception }) => misconception).values()];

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
