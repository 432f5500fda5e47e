import { input, type Shape, type Tensor } from './tensor';

export interface Parameter {
  tensor: Tensor;
  /** Replaced, never written into, so holding on to it is a snapshot. */
  values: Float32Array;
  /** Adds `decay / 2` times its squared length to the loss. */
  decay: number;
}

/** The trainable tensors of one model. */
export class Parameters {
  readonly all: Parameter[] = [];

  constructor(private readonly random: { normal(): number }) {}

  /** Starts at the given values. */
  from(values: Float32Array, shape: Shape, { decay = 0 } = {}): Tensor {
    const tensor = input(shape);
    this.all.push({ tensor, values, decay });
    return tensor;
  }

  /** Starts as noise with the given standard deviation. */
  normal(shape: Shape, deviation: number, options: { decay?: number } = {}): Tensor {
    const values = new Float32Array(shape.reduce((a, b) => a * b, 1));
    return this.from(
      values.map(() => deviation * this.random.normal()),
      shape,
      options,
    );
  }

  valuesOf(tensor: Tensor): Float32Array {
    const parameter = this.all.find((candidate) => candidate.tensor === tensor);
    if (!parameter) throw new Error('That tensor is not a parameter of this model');
    return parameter.values;
  }
}
