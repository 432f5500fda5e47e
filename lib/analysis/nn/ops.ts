/** Each operation, with its gradient beside it. Broadcasting follows NumPy. */
import { ANY, apply, scalar, sizes, type Operation, type Shape, type Tensor } from './tensor';

type Operand = Tensor | number;

/** ONNX's number for that type. */
const INT64 = 7;

export const add = binary('Add', (d) => [d, d]);
export const sub = binary('Sub', (d) => [d, mul(d, -1)]);
export const mul = binary('Mul', (d, a, b) => [mul(d, b), mul(d, a)]);
export const div = binary('Div', (d, _, b, y) => [div(d, b), mul(div(mul(d, y), b), -1)]);

export const exp = unary('Exp', (d, y) => mul(d, y));
export const sqrt = unary('Sqrt', (d, y) => div(d, mul(y, 2)));
export const sigmoid = unary('Sigmoid', (d, y) => mul(d, mul(y, sub(1, y))));
export const tanh = unary('Tanh', (d, y) => mul(d, sub(1, mul(y, y))));
export const sign = (x: Tensor) => apply('Sign', [x], x.shape);
export const relu = unary('Relu', (d, y) => mul(d, sign(y)));
/** Over the last axis. */
export const softmax = unary('Softmax', (d, y) => mul(y, sub(d, sum(mul(d, y), [-1], { keep: true }))));
export const logSoftmax = unary('LogSoftmax', (d, y) => sub(d, mul(exp(y), sum(d, [-1], { keep: true }))));

/** [..., n] by [n, m] gives [..., m]; [b, l, n] by [b, n, m] gives [b, l, m]. */
export function matmul(x: Tensor, y: Tensor): Tensor {
  if (width(x) !== y.shape.at(-2)) throw mismatch('multiply', x.shape, y.shape);
  return apply('MatMul', [x, y], [...x.shape.slice(0, -1), width(y)], {
    backward: (d) => [
      matmul(d, transpose(y)),
      y.shape.length === 2 ? sumOfOuterProducts(x, d) : matmul(transpose(x), d),
    ],
  });
}

/** [..., n] and [..., m] give [n, m]: the gradient of a weight matrix. */
export function sumOfOuterProducts(a: Tensor, b: Tensor): Tensor {
  return apply('Gemm', [asMatrix(a), asMatrix(b)], [width(a), width(b)], { attributes: { transA: 1 } });
}

/** Swaps an axis with the next: by default the last two. */
export function transpose(x: Tensor, axis = x.shape.length - 2): Tensor {
  const perm = [...x.shape.keys()].toSpliced(axis, 2, axis + 1, axis);
  const shape = perm.map((from) => x.shape[from]);
  return apply('Transpose', [x], shape, { attributes: { perm }, backward: (d) => [transpose(d, axis)] });
}

/** Along the last axis: the sum of what comes after each element, or before it. */
export function sumBeyond(x: Tensor, { after = true } = {}): Tensor {
  return apply('CumSum', [x, { ...sizes([-1]), shape: [] }], x.shape, {
    attributes: { exclusive: 1, reverse: Number(after) },
    backward: (d) => [sumBeyond(d, { after: !after })],
  });
}

/** The same value, through which no gradient flows. */
export function detach(x: Tensor): Tensor {
  return apply('Identity', [x], x.shape);
}

/** Over the given axes, or over all. With `keep` they stay, with size 1. */
export function sum(x: Tensor, axes: readonly number[] = [...x.shape.keys()], { keep = false } = {}): Tensor {
  const summed = axes.map((axis) => (axis < 0 ? axis + x.shape.length : axis));
  const kept = x.shape.map((size, axis) => (summed.includes(axis) ? 1 : size));
  return apply(
    'ReduceSum',
    [x, sizes(summed)],
    keep ? kept : kept.filter((_, axis) => !summed.includes(axis)),
    {
      attributes: { keepdims: Number(keep) },
      backward: (d) => [
        apply('Expand', [keep ? d : apply('Unsqueeze', [d, sizes(summed)], kept), shapeOf(x)], x.shape),
      ],
    },
  );
}

/** Inserts an axis of size 1. A negative axis counts from the end of the result. */
export function unsqueeze(x: Tensor, axis: number): Tensor {
  const shape = x.shape.toSpliced(axis < 0 ? axis + x.shape.length + 1 : axis, 0, 1);
  return apply('Unsqueeze', [x, sizes([axis])], shape, { kind: x.kind, backward: (d) => [sum(d, [axis])] });
}

/** Along the last axis. */
export function concat(parts: readonly Tensor[]): Tensor {
  const widths = parts.map(width);
  return apply('Concat', parts, [...parts[0].shape.slice(0, -1), widths.reduce((a, b) => a + b)], {
    attributes: { axis: -1 },
    backward: (d) => split(d, widths),
  });
}

/** Along the last axis. */
export function split(x: Tensor, widths: readonly number[]): Tensor[] {
  const outputs: Tensor[] = [];
  const source: Operation = {
    type: 'Split',
    inputs: [x, sizes(widths)],
    outputs,
    attributes: { axis: -1 },
    backward: (gradients) => [concat(outputs.map((part, i) => gradients[i] ?? zerosLike(part)))],
  };
  outputs.push(
    ...widths.map((size): Tensor => ({ shape: [...x.shape.slice(0, -1), size], kind: 'float', source })),
  );
  return outputs;
}

/** Rows of a [rows, n] table: [...] indices give [..., n]. */
export function gather(table: Tensor, indices: Tensor): Tensor {
  return apply('Gather', [table, indices], [...indices.shape, width(table)], {
    backward: (d) => [scatterAdd(zerosLike(table), indices, d)],
  });
}

/** Adds [..., n] `rows` to those of a [rows, n] table at [...] indices, which may repeat. */
export function scatterAdd(table: Tensor, indices: Tensor, rows: Tensor): Tensor {
  const flat = asMatrix(rows);
  const targets = apply('Expand', [asColumn(indices), shapeOf(flat)], flat.shape, { kind: indices.kind });
  return apply('ScatterElements', [table, targets, flat], table.shape, {
    attributes: { reduction: 'add' },
    backward: (d) => [d, undefined, asMatrix(gather(d, indices))],
  });
}

/** Of the rows of [..., n], counted through all its other axes, those at [N] indices. None may repeat. */
export function select(x: Tensor, indices: Tensor): Tensor {
  const flat = asMatrix(x);
  const column = apply('Cast', [asColumn(indices)], [ANY, 1], { kind: 'size', attributes: { to: INT64 } });
  // Whole rows are copied back, which is many times quicker than `scatterAdd`.
  return apply('Gather', [flat, indices], [ANY, width(x)], {
    backward: (d) => [apply('ScatterND', [zerosLike(flat), column, d], flat.shape)],
  });
}

export function zerosLike(x: Tensor): Tensor {
  return apply('ConstantOfShape', [shapeOf(x)], x.shape);
}

/** Zeros of shape [lanes, ...size], for a scan over the [steps, lanes, ...] tensor `sequence`. */
export function zeroState(sequence: Tensor, ...size: number[]): Tensor {
  const lanes = apply('Shape', [sequence], [1], { kind: 'size', attributes: { start: 1, end: 2 } });
  const shape = apply('Concat', [lanes, sizes(size)], [1 + size.length], {
    kind: 'size',
    attributes: { axis: 0 },
  });
  return apply('ConstantOfShape', [shape], [sequence.shape[1], ...size]);
}

export function width(x: Tensor): number {
  return x.shape[x.shape.length - 1];
}

function shapeOf(x: Tensor): Tensor {
  if (!x.shape.includes(ANY)) return sizes(x.shape);
  return apply('Shape', [x], [x.shape.length], { kind: 'size' });
}

function asMatrix(x: Tensor): Tensor {
  if (x.shape.length === 2) return x;
  return apply('Reshape', [x, sizes([ANY, width(x)])], [ANY, width(x)], {
    backward: (d) => [apply('Reshape', [d, shapeOf(x)], x.shape)],
  });
}

function asColumn(indices: Tensor): Tensor {
  return apply('Reshape', [indices, sizes([ANY, 1])], [ANY, 1], { kind: indices.kind });
}

function unary(type: string, gradient: (d: Tensor, y: Tensor) => Tensor): (x: Tensor) => Tensor {
  return (x) => apply(type, [x], x.shape, { backward: (d, y) => [gradient(d, y)] });
}

function binary(
  type: string,
  gradients: (d: Tensor, a: Tensor, b: Tensor, y: Tensor) => Tensor[],
): (a: Operand, b: Operand) => Tensor {
  return (...operands) => {
    const [a, b] = operands.map((operand) => (typeof operand === 'number' ? scalar(operand) : operand));
    return apply(type, [a, b], broadcast(a.shape, b.shape), {
      backward: (d, y) => gradients(d, a, b, y).map((gradient, i) => unbroadcast(gradient, [a, b][i].shape)),
    });
  };
}

function broadcast(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [m, n] = [a.at(axis - rank) ?? 1, b.at(axis - rank) ?? 1];
    if (m !== n && m !== 1 && n !== 1) throw mismatch('broadcast', a, b);
    return m === 1 ? n : m;
  });
}

/** Sums a gradient over the axes along which its tensor was broadcast. */
function unbroadcast(gradient: Tensor, shape: Shape): Tensor {
  const extra = gradient.shape.length - shape.length;
  const trimmed = extra > 0 ? sum(gradient, [...Array(extra).keys()]) : gradient;
  const stretched = [...shape.keys()].filter((axis) => shape[axis] === 1 && trimmed.shape[axis] !== 1);
  return stretched.length > 0 ? sum(trimmed, stretched, { keep: true }) : trimmed;
}

function mismatch(verb: string, a: Shape, b: Shape): Error {
  return new Error(`Cannot ${verb} shapes [${a.join(', ')}] and [${b.join(', ')}]`);
}
