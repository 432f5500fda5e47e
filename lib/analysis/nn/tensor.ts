/** A size that is known only when the graph runs. */
export const ANY = -1;

export type Shape = readonly number[];
/** `index` tensors hold row numbers; `size` tensors hold the shapes and axes that ONNX wants as int64. */
export type Kind = 'float' | 'index' | 'size';
export type Values = Float32Array | Int32Array;

/** A value in a graph. Building one computes nothing; a Program runs the graph behind it. */
export interface Tensor {
  readonly shape: Shape;
  readonly kind: Kind;
  /** The operation that makes it. Inputs and constants have none. */
  readonly source?: Operation;
  readonly constant?: readonly number[];
}

/** The part of a graph that a scan runs once per step. */
export interface Body {
  inputs: Tensor[];
  outputs: Tensor[];
}

export type Attribute = number | number[] | string | Body;

export interface Operation {
  /** The ONNX operator. */
  readonly type: string;
  readonly inputs: readonly Tensor[];
  readonly outputs: readonly Tensor[];
  readonly attributes: Record<string, Attribute>;
  /** Outer tensors that its body reads. */
  readonly captures?: readonly Tensor[];
  /** From the outputs' gradients to those of the inputs, then the captures. Without it, none flows. */
  readonly backward?: (gradients: (Tensor | undefined)[]) => (Tensor | undefined)[];
}

export function input(shape: Shape, kind: Kind = 'float'): Tensor {
  return { shape, kind };
}

export function scalar(value: number): Tensor {
  return { shape: [], kind: 'float', constant: [value] };
}

/** A vector that is part of the graph. */
export function fixed(values: readonly number[]): Tensor {
  return { shape: [values.length], kind: 'float', constant: values };
}

export function sizes(values: readonly number[]): Tensor {
  return { shape: [values.length], kind: 'size', constant: values };
}

/** An operation with one output. `backward` is given that output's gradient and its value. */
export function apply(
  type: string,
  inputs: readonly Tensor[],
  shape: Shape,
  options: {
    kind?: Kind;
    attributes?: Record<string, Attribute>;
    backward?: (gradient: Tensor, output: Tensor) => (Tensor | undefined)[];
  } = {},
): Tensor {
  const { kind = 'float', attributes = {}, backward } = options;
  const outputs: Tensor[] = [];
  const source: Operation = {
    type,
    inputs,
    outputs,
    attributes,
    backward: backward && (([gradient]) => (gradient ? backward(gradient, outputs[0]) : [])),
  };
  outputs.push({ shape, kind, source });
  return outputs[0];
}

export function operandsOf(operation: Operation): Tensor[] {
  return [...operation.inputs, ...(operation.captures ?? [])];
}

/** The operations behind `outputs`, each after those that it reads, going back no further than `known`. */
export function operationsBehind(
  outputs: readonly Tensor[],
  known: ReadonlySet<Tensor> = new Set(),
): Operation[] {
  const ordered = new Set<Operation>();
  // An unrolled graph is too deep for recursion.
  const waiting = outputs.toReversed();
  const isDone = (tensor: Tensor) => !tensor.source || known.has(tensor) || ordered.has(tensor.source);
  for (let tensor; (tensor = waiting.pop());) {
    if (!tensor.source || isDone(tensor)) continue;
    const needed = operandsOf(tensor.source).filter((operand) => !isDone(operand));
    if (needed.length > 0) waiting.push(tensor, ...needed.toReversed());
    else ordered.add(tensor.source);
  }
  return [...ordered];
}

/** `roots`, and everything on the way to `outputs` that is computed from them. */
export function dependents(roots: readonly Tensor[], outputs: readonly Tensor[]): Set<Tensor> {
  const found = new Set(roots);
  for (const operation of operationsBehind(outputs, new Set(roots))) {
    if (operandsOf(operation).some((operand) => found.has(operand))) {
      operation.outputs.forEach((output) => found.add(output));
    }
  }
  return found;
}
