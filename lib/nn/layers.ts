import { add, matmul, mul, sigmoid, split, tanh, width, zeroState } from './ops';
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
  const recurrent = parameters.normal([size, 4 * size], 0.5 / Math.sqrt(size));
  const start = zeroState(x, size);
  const { outputs } = scan(
    [start, start],
    [linear(parameters, x, 4 * size), present],
    ([h, c], [fromInput, keep]) => {
      const [i, f, g, o] = split(add(fromInput, matmul(h, recurrent)), [size, size, size, size]);
      const cell = mul(add(mul(sigmoid(f), c), mul(sigmoid(i), tanh(g))), keep);
      return { state: [mul(sigmoid(o), tanh(cell)), cell], outputs: [h] };
    },
    { reverse },
  );
  return outputs[0];
}
