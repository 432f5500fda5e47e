import { input, type Shape, type Tensor } from './tensor';

export interface Parameter {
  tensor: Tensor;
  /** Where training starts. */
  values: Float32Array;
  /** Adds `decay / 2` times its squared length to the loss. */
  decay: number;
}

/** The trainable tensors of one model. */
export class Parameters {
  readonly all: Parameter[] = [];

  constructor(
    private readonly random: { normal(): number },
    /** For a parameter that is given none of its own. */
    private readonly decay = 0,
  ) {}

  /** Starts at the given values. */
  from(values: Float32Array, shape: Shape, { decay = this.decay } = {}): Tensor {
    const tensor = input(shape);
    this.all.push({ tensor, values, decay });
    return tensor;
  }

  /** Starts as noise with the given standard deviation, and at zero in the rows that are not `used`. */
  normal(shape: Shape, deviation: number, options: { decay?: number; used?: Uint8Array } = {}): Tensor {
    const values = new Float32Array(shape.reduce((a, b) => a * b, 1));
    const rowSize = values.length / shape[0];
    for (let i = 0; deviation > 0 && i < values.length; i++) {
      if (options.used?.[Math.floor(i / rowSize)] !== 0) values[i] = deviation * this.random.normal();
    }
    return this.from(values, shape, options);
  }
}
