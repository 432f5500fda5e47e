import { sum } from 'd3-array';
import { apply, operationsBehind, sizes, type Body, type Operation, type Tensor } from './tensor';

/** A GPU's shader takes only a few buffers, so steps are stacked in rounds of this many. */
const MOST_JOINED = 6;

type Copies = Map<Tensor, Tensor>;

/** The same graph with each scan written out for a fixed number of steps. */
export function unroll({ inputs, outputs }: Body, steps: number): Body {
  function copy(results: Tensor[], copies: Copies): Tensor[] {
    const copyOf = (tensor: Tensor) => copies.get(tensor) ?? tensor;
    for (const operation of operationsBehind(results, new Set(copies.keys()))) {
      const given = operation.inputs.map(copyOf);
      const made = operation.type === 'Scan' ? writeOut(operation, given, copies) : repeat(operation, given);
      operation.outputs.forEach((output, i) => copies.set(output, made[i]));
    }
    return results.map(copyOf);
  }

  function writeOut({ attributes, captures = [] }: Operation, given: Tensor[], outer: Copies): Tensor[] {
    const body = attributes.body as Body;
    const [reverse] = attributes.scan_input_directions as number[];
    const carried = given.length - (attributes.num_scan_inputs as number);
    const captured = captures.map((tensor) => [tensor, outer.get(tensor) ?? tensor] as const);
    let state = given.slice(0, carried);
    const emitted: Tensor[][] = [];
    for (let done = 0; done < steps; done++) {
      const step = reverse ? steps - 1 - done : done;
      const read = [...state, ...given.slice(carried).map((sequence) => sliceAt(sequence, step))];
      const copies = new Map([...captured, ...body.inputs.map((port, i) => [port, read[i]] as const)]);
      const results = copy(body.outputs, copies);
      state = results.slice(0, carried);
      emitted[step] = results.slice(carried);
    }
    return [...state, ...emitted[0].map((_, i) => stack(emitted.map((results) => results[i])))];
  }

  const stacked = new Map<Tensor, Tensor[]>();

  function stack(slices: Tensor[]): Tensor {
    const { shape, kind } = slices[0];
    const whole = join(
      slices.map((slice) => apply('Unsqueeze', [slice, sizes([0])], [1, ...shape], { kind })),
    );
    stacked.set(whole, slices);
    return whole;
  }

  /** One step of a sequence. If an earlier scan stacked it, that step is read directly and nothing is sliced. */
  function sliceAt(sequence: Tensor, step: number): Tensor {
    const { shape, kind } = sequence;
    const index = { ...sizes([step]), shape: [] };
    return stacked.get(sequence)?.[step] ?? apply('Gather', [sequence, index], shape.slice(1), { kind });
  }

  return { inputs, outputs: copy(outputs, new Map()) };
}

function repeat({ type, attributes, outputs }: Operation, inputs: Tensor[]): Tensor[] {
  const made: Tensor[] = [];
  const source = { type, attributes, inputs, outputs: made };
  made.push(...outputs.map(({ shape, kind }) => ({ shape, kind, source })));
  return made;
}

function join(parts: Tensor[]): Tensor {
  if (parts.length === 1) return parts[0];
  const size = Math.ceil(parts.length / MOST_JOINED);
  const joined = Array.from({ length: Math.ceil(parts.length / size) }, (_, i) =>
    join(parts.slice(i * size, (i + 1) * size)),
  );
  const { shape, kind } = parts[0];
  const length = sum(parts, (part) => part.shape[0]);
  return apply('Concat', joined, shape.with(0, length), { kind, attributes: { axis: 0 } });
}
