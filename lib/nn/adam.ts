import { gradients } from './gradients';
import { add, div, mul, sqrt, sub } from './ops';
import type { Parameter } from './parameters';
import { compile, type Feed } from './program';
import { input, type Tensor } from './tensor';

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

export interface Optimiser {
  /** Updates the parameters on one batch, and gives the loss before the update. */
  step(feeds: readonly Feed[]): Promise<number>;
  release(): Promise<void>;
}

/** Adam with weight decay. The loss, its gradients and the update are one graph. */
export async function adam(
  loss: Tensor,
  inputs: Tensor[],
  parameters: Parameter[],
  learningRate: number,
): Promise<Optimiser> {
  const stepSize = input([]);
  const slopes = gradients(
    loss,
    parameters.map(({ tensor }) => tensor),
  );
  const before = parameters.map(({ tensor }) => [tensor, input(tensor.shape), input(tensor.shape)]);
  const after = before.map(([value, mean, square], i) => {
    const slope = parameters[i].decay > 0 ? add(slopes[i], mul(value, parameters[i].decay)) : slopes[i];
    const newMean = add(mul(mean, BETA1), mul(slope, 1 - BETA1));
    const newSquare = add(mul(square, BETA2), mul(mul(slope, slope), 1 - BETA2));
    return [sub(value, mul(stepSize, div(newMean, add(sqrt(newSquare), EPSILON)))), newMean, newSquare];
  });
  const program = await compile([...inputs, stepSize, ...before.flat()], [loss, ...after.flat()]);

  const moments = parameters.map(({ values }): Float32Array[] => [
    new Float32Array(values.length),
    new Float32Array(values.length),
  ]);
  let steps = 0;
  return {
    async step(feeds) {
      steps += 1;
      const unbiased = (learningRate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
      const state = parameters.flatMap(({ tensor: { shape }, values }, i) =>
        [values, ...moments[i]].map((values) => ({ values, shape })),
      );
      const [value, ...updated] = await program.run([
        ...feeds,
        { values: Float32Array.of(unbiased), shape: [] },
        ...state,
      ]);
      parameters.forEach(
        (parameter, i) => ([parameter.values, ...moments[i]] = updated.slice(3 * i, 3 * i + 3)),
      );
      return value[0];
    },
    release: () => program.release(),
  };
}
