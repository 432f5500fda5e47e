import { describe, expect, test } from 'vitest';
import { gradients } from '@/lib/analysis/nn/gradients';
import { lstm } from '@/lib/analysis/nn/layers';
import * as ops from '@/lib/analysis/nn/ops';
import { Parameters } from '@/lib/analysis/nn/parameters';
import { compile } from '@/lib/analysis/nn/program';
import { scan } from '@/lib/analysis/nn/scan';
import { ANY, input, operationsBehind, sizes } from '@/lib/analysis/nn/tensor';
import { unroll } from '@/lib/analysis/nn/unroll';
import { Random } from '@/lib/data/random';

const { add, concat, div, gather, matmul, mul, split, sub, sum, tanh } = ops;
const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);

/** Compares each input's gradient with central differences. A size of 5 is left unknown to the graph. */
async function checkGradients(shapes, build) {
  const random = new Random(7);
  const parameters = new Parameters(random);
  const inputs = shapes.map((shape) => input(shape.map((size) => (size === 5 ? ANY : size))));
  const indices = input([ANY, 2], 'index');
  // The tanh makes the loss depend on each output element differently.
  const loss = sum(tanh(mul(build(...inputs, { indices, parameters }), 0.4)));
  const sources = [...inputs, ...parameters.all.map(({ tensor }) => tensor)];
  const program = await compile([...sources, indices], [loss, ...gradients(loss, sources)]);
  const awayFromZero = () => (0.3 + 0.7 * random.uniform()) * (random.uniform() < 0.5 ? -1 : 1);
  const feeds = [
    ...shapes.map((shape) => ({ shape, values: Float32Array.from({ length: sizeOf(shape) }, awayFromZero) })),
    ...parameters.all.map(({ tensor, values }) => ({ shape: tensor.shape, values })),
  ];
  const run = () =>
    program.run([...feeds, { shape: [5, 2], values: Int32Array.of(0, 2, 2, 2, 1, 0, 3, 2, 0, 0) }]);

  const [, ...exact] = await run();
  const step = 5e-3;
  for (const [f, { values }] of feeds.entries()) {
    expect(exact[f]).toHaveLength(values.length);
    expect(Math.max(...exact[f].map(Math.abs))).toBeGreaterThan(5e-3);
    for (const [i, value] of [...values].entries()) {
      values[i] = value + step;
      const [[above]] = await run();
      values[i] = value - step;
      const [[below]] = await run();
      values[i] = value;
      expect(Math.abs(exact[f][i] - (above - below) / (2 * step))).toBeLessThan(
        1e-3 * (1 + Math.abs(exact[f][i])),
      );
    }
  }
  await program.release();
}

const operations = {
  add: [[[5, 3], [3]], add],
  sub: [
    [
      [5, 1],
      [5, 3],
    ],
    sub,
  ],
  mul: [
    [
      [2, 5, 1],
      [1, 3],
    ],
    mul,
  ],
  div: [[[5, 3], []], div],
  exp: [[[5, 3]], ops.exp],
  sqrt: [[[5, 3]], (x) => ops.sqrt(add(x, 2))],
  sigmoid: [[[5, 3]], ops.sigmoid],
  tanh: [[[5, 3]], tanh],
  relu: [[[5, 3]], ops.relu],
  logSoftmax: [[[2, 5, 3]], ops.logSoftmax],
  matmul: [
    [
      [2, 5, 3],
      [3, 4],
    ],
    matmul,
  ],
  softmax: [[[2, 5, 3]], (x) => mul(ops.softmax(x), 4)],
  sumBeyond: [[[5, 3]], (x) => ops.sumBeyond(x)],
  transpose: [[[2, 5, 3]], (x) => matmul(ops.transpose(ops.transpose(x, 0)), ops.transpose(x, 0))],
  select: [[[2, 5, 3]], (x) => ops.select(x, sizes([7, 0, 4]))],
  scatterAdd: [
    [
      [4, 3],
      [5, 3],
    ],
    (table, rows) => ops.scatterAdd(table, sizes([1, 3, 1, 0, 1]), rows),
  ],
  sum: [[[2, 5, 3]], (x) => add(sum(x, [0, -1]), sum(sum(x, [1], { keep: true })))],
  unsqueeze: [[[5, 3]], (x) => mul(ops.unsqueeze(x, -1), ops.unsqueeze(x, 1))],
  concat: [
    [
      [5, 2],
      [5, 3],
    ],
    (a, b) => concat([a, b, a]),
  ],
  split: [[[5, 6]], (x) => mul(split(x, [1, 2, 3])[0], split(x, [3, 3])[1])],
  gather: [[[4, 3]], (table, { indices }) => gather(table, indices)],
};

describe('gradients agree with finite differences', () => {
  test.each(Object.keys(operations))('%s', (name) => checkGradients(...operations[name]));

  test('no operation goes unchecked', () => {
    const withoutGradient = ['detach', 'sign', 'sumOfOuterProducts', 'zerosLike', 'zeroState', 'width'];
    expect([...Object.keys(operations), ...withoutGradient].sort()).toEqual(Object.keys(ops).sort());
  });

  test.each([false, true])('scan through state, sequences and outer tensors (reverse: %s)', (reverse) =>
    checkGradients([[5, 3], [4, 5, 3], [3, 3], [3]], (start, sequence, weights, bias) => {
      const { state, outputs } = scan(
        [start],
        [sequence],
        ([h], [x]) => {
          const next = tanh(add(mul(matmul(h, tanh(weights)), x), bias));
          return { state: [next], outputs: [mul(matmul(next, weights), sum(weights, [0])), x] };
        },
        { reverse },
      );
      return add(add(outputs[0], outputs[1]), state[0]);
    }),
  );

  test('scan with a memory matrix and only its last state used', () =>
    checkGradients(
      [
        [5, 2, 3],
        [4, 5, 2],
        [4, 5, 3],
      ],
      (memory, keys, values) => {
        const write = ([m], [key, value]) => ({
          state: [add(mul(m, 0.9), mul(ops.unsqueeze(ops.sigmoid(key), -1), ops.unsqueeze(value, 1)))],
          outputs: [],
        });
        return scan([memory], [keys, values], write).state[0];
      },
    ));

  test.each([false, true])('lstm (reverse: %s)', (reverse) =>
    checkGradients(
      [
        [4, 5, 3],
        [4, 5, 1],
      ],
      (x, present, { parameters }) => lstm(parameters, x, present, 2, { reverse }),
    ),
  );
});

test.each([false, true])(
  'a scan written out for a GPU has the same loss and gradients (reverse: %s)',
  async (reverse) => {
    const random = new Random(1);
    const parameters = new Parameters(random);
    const [x, present] = [parameters.normal([9, 2, 3], 1), parameters.normal([9, 2, 1], 1)];
    const loss = sum(tanh(lstm(parameters, x, present, 4, { reverse })));
    const inputs = parameters.all.map(({ tensor }) => tensor);
    const looped = [loss, ...gradients(loss, inputs)];
    const { outputs: written } = unroll({ inputs, outputs: looped }, 9);
    expect(operationsBehind(written).map(({ type }) => type)).not.toContain('Scan');

    const feeds = parameters.all.map(({ tensor, values }) => ({ shape: tensor.shape, values }));
    const valuesOf = async (outputs) =>
      (await (await compile(inputs, outputs)).run(feeds)).flatMap((each) => [...each]);
    expect(await valuesOf(written)).toEqual(
      (await valuesOf(looped)).map((value) => expect.closeTo(value, 5)),
    );
  },
);
