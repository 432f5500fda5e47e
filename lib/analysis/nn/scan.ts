import { gradientTerms, total } from './gradients';
import { add, sumOfOuterProducts, zerosLike } from './ops';
import { dependents, input, operandsOf, operationsBehind, type Operation, type Tensor } from './tensor';

export interface ScanStep {
  state: Tensor[];
  outputs: Tensor[];
}

/**
 * Runs `step` along the first axis of `sequences`, carrying a state. Returns the last state, and each
 * step's outputs stacked in the order of the sequences. `step` is written forwards only, and may read
 * any tensor from outside.
 */
export function scan(
  initial: Tensor[],
  sequences: Tensor[],
  step: (state: Tensor[], slices: Tensor[]) => ScanStep,
  { reverse = false } = {},
): ScanStep {
  const state = initial.map(({ shape }) => input(shape));
  const slices = sequences.map(sliceOf);
  const next = step(state, slices);
  const loop = new Loop({ initial, sequences, state, slices, next, reverse });
  return { state: loop.finalState, outputs: next.outputs.map((output) => loop.stacked(output)) };
}

interface Plan {
  initial: Tensor[];
  sequences: Tensor[];
  /** What a step is given, standing for the state and for one slice of each sequence. */
  state: Tensor[];
  slices: Tensor[];
  next: ScanStep;
  reverse: boolean;
}

/** ONNX's Scan. Its gradient is a second loop, run the other way over values that this one stacks. */
class Loop implements Operation {
  readonly type = 'Scan';
  readonly inputs: Tensor[];
  readonly captures: Tensor[];
  readonly finalState: Tensor[];
  /** What changes from step to step. Everything else is computed once, outside. */
  private readonly local: Set<Tensor>;
  private readonly stacks = new Map<Tensor, Tensor>();

  constructor(private readonly plan: Plan) {
    const results = [...plan.next.state, ...plan.next.outputs];
    this.inputs = [...plan.initial, ...plan.sequences];
    const given = [...plan.state, ...plan.slices];
    this.local = dependents(given, results);
    const steps = operationsBehind(results, new Set(given)).filter((step) =>
      operandsOf(step).some((operand) => this.local.has(operand)),
    );
    this.captures = [...new Set([...results, ...steps.flatMap(operandsOf)])].filter(
      (tensor) => !this.local.has(tensor),
    );
    this.finalState = plan.initial.map(({ shape }) => ({ shape, kind: 'float', source: this }));
  }

  get outputs() {
    return [...this.finalState, ...this.stacks.values()];
  }

  get attributes() {
    const { state, slices, next, reverse } = this.plan;
    const stacked = [...this.stacks.keys()];
    return {
      body: { inputs: [...state, ...slices], outputs: [...next.state, ...stacked] },
      num_scan_inputs: slices.length,
      scan_input_directions: slices.map(() => Number(reverse)),
      ...(stacked.length > 0 && { scan_output_directions: stacked.map(() => Number(reverse)) }),
    };
  }

  /** The value that a tensor of the body has at each step. */
  stacked(tensor: Tensor): Tensor {
    const { slices, sequences } = this.plan;
    if (slices.includes(tensor)) return sequences[slices.indexOf(tensor)];
    const stack = this.stacks.get(tensor) ?? {
      ...input([sequences[0].shape[0], ...tensor.shape], tensor.kind),
      source: this,
    };
    this.stacks.set(tensor, stack);
    return stack;
  }

  backward(incoming: (Tensor | undefined)[]): (Tensor | undefined)[] {
    const { state, slices, next, reverse } = this.plan;
    const dNext = state.map(({ shape }) => input(shape));
    const used = [...this.stacks.keys()].flatMap((output, i) => {
      const gradient = incoming[state.length + i];
      return gradient ? [{ output, gradient, slice: sliceOf(gradient) }] : [];
    });
    const terms = gradientTerms(
      [
        ...next.state.map((tensor, i): [Tensor, Tensor] => [tensor, dNext[i]]),
        ...used.map(({ output, slice }): [Tensor, Tensor] => [output, slice]),
      ],
      [...state, ...slices, ...this.captures],
    );
    const dState = state.map((_, i) => total(terms[i]) ?? zerosLike(dNext[i]));
    const dSlices = slices.map((_, i) => total(terms[state.length + i]));
    // Constants need no gradient, and carrying one would cost a reduction per step.
    const dCaptures = this.captures.map((capture, i) =>
      captureGradient(capture.constant ? [] : terms[state.length + slices.length + i]),
    );
    const sums = dCaptures.flatMap(({ carried }) => carried ?? []);

    const results = {
      state: [...dState, ...sums.map(({ sum, term }) => add(sum, term))],
      outputs: [
        ...dSlices.filter((d) => d !== undefined),
        ...dCaptures.flatMap(({ factors }) => factors.flat()),
      ],
    };
    const remembered = this.forwardValuesIn([...results.state, ...results.outputs]);
    const back = new Loop({
      initial: [
        ...this.finalState.map((tensor, i) => incoming[i] ?? zerosLike(tensor)),
        ...this.captures.filter((_, i) => dCaptures[i].carried).map(zerosLike),
      ],
      sequences: [
        ...used.map(({ gradient }) => gradient),
        ...remembered.map((tensor) => this.stacked(tensor)),
      ],
      state: [...dNext, ...sums.map(({ sum }) => sum)],
      slices: [...used.map(({ slice }) => slice), ...remembered],
      next: results,
      reverse: !reverse,
    });
    return [
      ...back.finalState.slice(0, state.length),
      ...dSlices.map((d) => d && back.stacked(d)),
      ...dCaptures.map(({ factors, carried }) =>
        total([
          ...factors.map(([a, b]) => sumOfOuterProducts(back.stacked(a), back.stacked(b))),
          ...(carried ? [back.finalState[state.length + sums.indexOf(carried)]] : []),
        ]),
      ),
    ];
  }

  private forwardValuesIn(results: Tensor[]): Tensor[] {
    const read = [...results, ...operationsBehind(results, this.local).flatMap(operandsOf)];
    return [...new Set(read.filter((tensor) => this.local.has(tensor)))];
  }
}

/**
 * An outer tensor's gradient is a sum over steps. For a weight matrix it is far cheaper to keep each
 * step's two factors and multiply once; any other term is added up in the state.
 */
function captureGradient(terms: Tensor[]) {
  const factorsOf = ({ source }: Tensor) => (source?.type === 'Gemm' ? [source.inputs] : []);
  const term = total(terms.filter((candidate) => factorsOf(candidate).length === 0));
  return { factors: terms.flatMap(factorsOf), carried: term && { term, sum: input(term.shape) } };
}

function sliceOf({ shape, kind }: Tensor): Tensor {
  return input(shape.slice(1), kind);
}
