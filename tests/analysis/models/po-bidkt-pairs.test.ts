import { expect, test } from 'vitest';
import { propose } from '@/lib/analysis/discovery/clustering/proposals';
import { agreement } from '@/lib/analysis/metrics/agreement';
import { embedOptions } from '@/lib/analysis/models/embed-options';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { Random } from '@/lib/data/random';

test('training stops early, and the embeddings alone group planted errors', async () => {
  const { data, labels } = simulate({
    seed: 2,
    students: 1000,
    questions: 24,
    subjects: 2,
    errorsPerSubject: 4,
  });
  const { training, embeddings } = await embedOptions(data, {}, new Random(1));
  const { losses, bestEpoch } = training;
  expect(losses).toHaveLength(bestEpoch + 2);
  expect(losses[bestEpoch - 1].validation).toBeLessThan(losses[0].validation);

  const groups = propose(
    data,
    labels.map(({ option }) => option),
    embeddings,
    new Random(1),
  );
  const truth = labels.map(({ misconception }) =>
    labels.findIndex((label) => label.misconception === misconception),
  );
  const found = labels.map(({ option }) => groups.findIndex((group) => group.includes(option)));
  expect(agreement(truth, found).ari).toBeGreaterThan(0.5);
});
