import { add, concat, matmul, mul, sigmoid, split, tanh, width, zeroState } from './ops';
import type { Parameters } from './parameters';
import { scan } from './scan';
import type { Tensor } from './tensor';

/** [..., n] to [..., size]. `gain` scales its starting weights. */
export function linear(parameters: Parameters, x: Tensor, size: number, { gain = 1 } = {}): Tensor {
  const weights = parameters.normal([width(x), size], gain / Math.sqrt(width(x)));
  return add(matmul(x, weights), parameters.normal([size], 0));
}

/**
 * [steps, lanes, n] to [steps, lanes, size]: the state *before* each step, so no step sees itself.
 * `present` is [steps, lanes, 1]; a 0 marks padding, after which the state starts afresh.
 */
export function lstm(
  parameters: Parameters,
  x: Tensor,
  present: Tensor,
  size: number,
  { reverse = false } = {},
): Tensor {
  // One product per step serves the input, the state and, through `present`, the bias.
  const inputs = width(x) + 1 + size;
  const weights = parameters.normal([inputs, 4 * size], inputs ** -0.5);
  const start = zeroState(x, size);
  const { outputs } = scan(
    [start, start],
    [x, present],
    ([h, c], [input, keep]) => {
      const [i, f, g, o] = split(matmul(concat([input, keep, h]), weights), [size, size, size, size]);
      const cell = mul(add(mul(sigmoid(f), c), mul(sigmoid(i), tanh(g))), keep);
      return { state: [mul(sigmoid(o), tanh(cell)), cell], outputs: [h] };
    },
    { reverse },
  );
  return outputs[0];
}
