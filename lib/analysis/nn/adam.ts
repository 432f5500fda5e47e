import { gradients } from './gradients';
import { add, div, mul, sqrt, sub } from './ops';
import type { Parameter } from './parameters';
import { compile, type Feed, type Placement } from './program';
import { input, type Tensor } from './tensor';

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

export interface Optimiser {
  /** Updates the parameters on one batch, and gives the loss before the update. */
  step(feeds: readonly Feed[]): Promise<number>;
  /** The parameters, averaged over the latest steps. Later steps leave them as they are. */
  weights(): Promise<Feed[]>;
  release(): Promise<void>;
}

export interface AdamOptions extends Placement {
  learningRate: number;
  /** Roughly how many steps `weights` averages over, which cancels their noise. */
  memory?: number;
}

/** Adam with weight decay. The loss, its gradients and the update are one graph. */
export async function adam(
  loss: Tensor,
  inputs: Tensor[],
  parameters: Parameter[],
  { learningRate, memory = 1, ...placement }: AdamOptions,
): Promise<Optimiser> {
  const [stepSize, novelty] = [input([]), input([])];
  const slopes = gradients(
    loss,
    parameters.map(({ tensor }) => tensor),
  );
  const state = parameters.flatMap(({ tensor: value, values, decay }, i) => {
    const [mean, square, average] = [input(value.shape), input(value.shape), input(value.shape)];
    const slope = decay > 0 ? add(slopes[i], mul(value, decay)) : slopes[i];
    const newMean = towards(mean, slope, 1 - BETA1);
    const newSquare = towards(square, mul(slope, slope), 1 - BETA2);
    const newValue = sub(value, mul(stepSize, div(newMean, add(sqrt(newSquare), EPSILON))));
    const zeros = new Float32Array(values.length);
    return [
      { before: average, after: towards(average, newValue, novelty), values },
      { before: value, after: newValue, values },
      { before: mean, after: newMean, values: zeros },
      { before: square, after: newSquare, values: zeros },
    ];
  });
  const program = await compile([...inputs, stepSize, novelty], [loss], { ...placement, state });

  let steps = 0;
  return {
    async step(feeds) {
      steps += 1;
      const unbiased = (learningRate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
      const scalars = [unbiased, 1 / Math.min(memory, steps)];
      const [[value]] = await program.run([
        ...feeds,
        ...scalars.map((scalar) => ({ values: Float32Array.of(scalar), shape: [] })),
      ]);
      return value;
    },
    weights: () => program.read(state.filter((_, i) => i % 4 === 0)),
    release: () => program.release(),
  };
}

function towards(from: Tensor, to: Tensor, share: Tensor | number): Tensor {
  return add(from, mul(sub(to, from), share));
}
