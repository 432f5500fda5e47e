import { describe, expect, test } from 'vitest';
import { Random } from '@/lib/data/random';
import { simulate } from '@/lib/data/simulator/simulate';
import { propose } from '@/lib/discovery/proposals';
import { logShares } from '@/lib/inference/ability';
import { agreement } from '@/lib/metrics/agreement';
import { Batcher } from '@/lib/models/batches';
import { copyingPairs, paperPairs } from '@/lib/models/po-bidkt-pairs';
import { train } from '@/lib/models/train';
import { Parameters } from '@/lib/nn/parameters';
import { compile } from '@/lib/nn/program';

describe.each(Object.entries({ copyingPairs, paperPairs }))('%s', (_, model) => {
  const { data } = simulate({ students: 6, questions: 12, subjects: 2 });
  const shares = logShares(data);

  /** The first student's logits, step by step, in a batch with the given pieces. */
  async function logitsOf(course, group) {
    const batcher = new Batcher(course, () => true, shares);
    const parameters = new Parameters(new Random(1));
    const { logits } = model.build(batcher, parameters);
    const program = await compile(
      [...batcher.inputs, ...parameters.all.map(({ tensor }) => tensor)],
      [logits],
    );
    const weights = parameters.all.map(({ tensor, values }) => ({ shape: tensor.shape, values }));
    const [values] = await program.run([...batcher.feeds(group, () => true).feeds, ...weights]);
    await program.release();
    const lane = group.findIndex(([from]) => from === 0);
    return Array.from({ length: group[lane][1] }, (_, step) => [
      ...values.subarray((step * group.length + lane) * 4).subarray(0, 4),
    ]);
  }
  const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

  test('a response is seen from before and after, and never by itself', async () => {
    const changed = { ...data, answer: data.answer.with(5, (data.answer[5] + 1) % 4) };
    const [before, after] = [await logitsOf(data, [[0, 12]]), await logitsOf(changed, [[0, 12]])];
    expect(gap(before[5], after[5])).toBeLessThan(1e-6);
    expect(gap(before[4], after[4])).toBeGreaterThan(1e-4);
    expect(gap(before[6], after[6])).toBeGreaterThan(1e-4);
  });

  test('padding and other students change nothing', async () => {
    const [alone, padded] = [
      await logitsOf(data, [[0, 7]]),
      await logitsOf(data, [
        [12, 24],
        [0, 7],
      ]),
    ];
    expect(gap(alone.flat(), padded.flat())).toBeLessThan(1e-5);
  });
});

test('training stops early, and the embeddings alone group planted errors', async () => {
  const { data, labels } = simulate({
    seed: 2,
    students: 1000,
    questions: 24,
    subjects: 2,
    errorsPerSubject: 4,
  });
  const { losses, bestEpoch, embeddings } = await train(copyingPairs, data, new Random(1));
  expect(losses).toHaveLength(bestEpoch + copyingPairs.schedule.patience);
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
