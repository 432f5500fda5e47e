import { expect, test } from 'vitest';
import { adam } from '@/lib/analysis/nn/adam';
import { mul, sub, sum } from '@/lib/analysis/nn/ops';
import { Parameters } from '@/lib/analysis/nn/parameters';
import { input } from '@/lib/analysis/nn/tensor';
import { Random } from '@/lib/data/random';

async function descend(steps, decay, memory = 1) {
  const parameters = new Parameters(new Random(1));
  const point = parameters.from(Float32Array.of(1, 1), [2], { decay });
  const target = input([2]);
  const optimiser = await adam(sum(mul(sub(point, target), sub(point, target))), [target], parameters.all, {
    learningRate: 0.1,
    memory,
  });
  for (let i = 0; i < steps; i++) await optimiser.step([{ shape: [2], values: Float32Array.of(3, -200) }]);
  const [{ values }] = await optimiser.weights();
  await optimiser.release();
  return [...values];
}

test('the first step is the learning rate, whatever the size of the gradient', async () => {
  expect(await descend(1, 0)).toEqual([expect.closeTo(1.1, 5), expect.closeTo(0.9, 5)]);
});

test('weight decay moves the minimum as a squared penalty would', async () => {
  expect((await descend(300, 2))[0]).toBeCloseTo(1.5, 3);
});

test('with a memory, the weights are the mean of the steps', async () => {
  expect((await descend(3, 0, 3))[1]).toBeCloseTo(0.8, 3);
});

test('it settles at the minimum', async () => {
  expect((await descend(300, 0))[0]).toBeCloseTo(3, 3);
});
