import { expect, test } from 'vitest';
import { loadEngine } from '@/lib/analysis/nn/engine';
import * as ops from '@/lib/analysis/nn/ops';
import { compile } from '@/lib/analysis/nn/program';
import { scan } from '@/lib/analysis/nn/scan';
import { ANY, input } from '@/lib/analysis/nn/tensor';

/** Applies `build` to [[1, -2], [3, 4]]. */
async function valueOf(build) {
  const [x, indices] = [input([ANY, 2]), input([3], 'index')];
  const program = await compile([x, indices], [build(x, indices)]);
  const [result] = await program.run([
    { shape: [2, 2], values: Float32Array.of(1, -2, 3, 4) },
    { shape: [3], values: Int32Array.of(1, 1, 0) },
  ]);
  await program.release();
  return [...result];
}

const runningSum = (x, reverse) =>
  scan(
    [ops.sum(ops.zerosLike(x), [0])],
    [x],
    ([sum], [row]) => ({ state: [ops.add(sum, row)], outputs: [ops.add(sum, row)] }),
    { reverse },
  ).outputs[0];

test.each([
  ['add', (x) => ops.add(x, ops.sum(x, [0])), [5, 0, 7, 6]],
  ['sub', (x) => ops.sub(1, x), [0, 3, -2, -3]],
  ['mul', (x) => ops.mul(x, ops.sum(x, [1], { keep: true })), [-1, 2, 21, 28]],
  ['div', (x) => ops.div(6, x), [6, -3, 2, 1.5]],
  ['exp', ops.exp, [1, -2, 3, 4].map(Math.exp)],
  ['sqrt', (x) => ops.sqrt(ops.mul(x, x)), [1, 2, 3, 4]],
  ['sigmoid', ops.sigmoid, [0.731059, 0.119203, 0.952574, 0.982014]],
  ['tanh', ops.tanh, [1, -2, 3, 4].map(Math.tanh)],
  ['relu', ops.relu, [1, 0, 3, 4]],
  ['logSoftmax', ops.logSoftmax, [-0.048587, -3.048587, -1.313262, -0.313262]],
  ['softmax', ops.softmax, [0.952574, 0.047426, 0.268941, 0.731059]],
  ['sign', ops.sign, [1, -1, 1, 1]],
  ['sumBeyond', (x) => ops.sumBeyond(x), [-2, 0, 4, 0]],
  ['select', (x, indices) => ops.select(ops.unsqueeze(x, 0), indices), [3, 4, 3, 4, 1, -2]],
  ['scatterAdd', (x, indices) => ops.scatterAdd(x, indices, ops.gather(x, indices)), [2, -4, 9, 12]],
  ['matmul in batches', (x) => ops.matmul(ops.unsqueeze(x, 1), ops.unsqueeze(x, 2)), [5, 25]],
  ['matmul', (x) => ops.matmul(x, ops.sumOfOuterProducts(x, x)), [-10, -30, 70, 110]],
  ['transpose', (x) => ops.transpose(x), [1, 3, -2, 4]],
  ['split and concat', (x) => ops.concat(ops.split(x, [1, 1]).toReversed()), [-2, 1, 4, 3]],
  ['gather', ops.gather, [3, 4, 3, 4, 1, -2]],
  ['scan', (x) => runningSum(x, false), [1, -2, 4, 2]],
  ['scan in reverse', (x) => runningSum(x, true), [4, 2, 3, 4]],
])('%s', async (_, build, expected) => {
  expect(await valueOf(build)).toEqual(expected.map((value) => expect.closeTo(value, 4)));
});

test('shapes that do not fit are refused as the graph is built', () => {
  expect(() => ops.add(input([2, 3]), input([2]))).toThrow('Cannot broadcast shapes [2, 3] and [2]');
  expect(() => ops.matmul(input([2, 3]), input([2, 3]))).toThrow('Cannot multiply');
});

test('the native engine runs', async () => {
  expect((await loadEngine()).name).toMatch(/^onnxruntime-node [\d.]+ \(native\)$/);
});
