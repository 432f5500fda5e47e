/** Cuts students' histories into batches, and fills the tensors that a network has asked for. */
import { sum } from 'd3-array';
import type { Feed } from '@/lib/analysis/nn/program';
import { ANY, input, type Kind, type Tensor, type Values } from '@/lib/analysis/nn/tensor';
import { NONE, type Dataset } from '@/lib/data/dataset';

/** What one pass over the course reads. */
export interface View {
  /** The responses that the network may read: as they were answered, and as the outcomes of the task. */
  data: Dataset;
  outcomes: Dataset;
  /** The responses to predict, rising. A `slot` is a position in this. */
  rows: Int32Array;
  /** Per slot, what the simple model makes of the response without its own answer. */
  start?: { probabilities: Float32Array; abilities: Float32Array };
  /** Per slot, for a network that asks for them. */
  habits?: Float32Array;
  /** Per response, the outcome that the loss compares with. */
  truth?: Int8Array;
}

/** A stretch of one student's rows, and of the slots that lie in it. */
export interface Segment {
  student: number;
  from: number;
  to: number;
  slots: [from: number, to: number];
}

/** Where a column is being filled: `into[at]` onwards is for this response. */
export interface BatchCell {
  view: View;
  student: number;
  row: number;
  /** Its place in its piece. */
  step: number;
  /** Only in a column per target. */
  slot: number;
  /** Its place among the batch's steps and lanes. */
  index: number;
  into: Values;
  at: number;
}

export interface Limits {
  /** Pieces in a batch. */
  lanes: number;
  /** Steps in a piece, and steps times lanes in a batch. These bound the memory. */
  steps: number;
  cells: number;
  /** Pads the steps to a power of two, for a device that needs a graph for each number of them. */
  rounded?: boolean;
}

/** A piece that is this much shorter than its batch's longest would be mostly padding, and starts a new batch. */
const LEAST_FILL = 0.7;

/** The inputs of a graph. T is a batch's steps, B its lanes, and N the responses that it predicts. */
export class Batch {
  private readonly columns: { tensor: Tensor; perStep: boolean; fill: (cell: BatchCell) => void }[] = [];

  /** [T, B, ...size], zero on padding. */
  perStep(size: number[], fill: (cell: BatchCell) => void, kind?: Kind): Tensor {
    return this.add(input([ANY, ANY, ...size], kind), true, fill);
  }

  /** [N, ...size] */
  perTarget(size: number[], fill: (cell: BatchCell) => void, kind?: Kind): Tensor {
    return this.add(input([ANY, ...size], kind), false, fill);
  }

  /** Those that the given operands include, so that no column is filled in vain. */
  inputsAmong(operands: ReadonlySet<Tensor>): Tensor[] {
    return this.columns.map(({ tensor }) => tensor).filter((tensor) => operands.has(tensor));
  }

  feeds(inputs: Tensor[], view: View, group: Segment[], limits: Limits): Feed[] {
    const [steps, lanes] = [stepsOf(group, limits), group.length];
    const wanted = this.columns.filter(({ tensor }) => inputs.includes(tensor));
    return wanted.map(({ tensor, perStep, fill }) => {
      const size = tensor.shape.slice(perStep ? 2 : 1);
      const shape = [...(perStep ? [steps, lanes] : [targetsIn(group)]), ...size];
      const [length, stride] = [shape, size].map((sizes) => sizes.reduce((a, b) => a * b, 1));
      const into = tensor.kind === 'index' ? new Int32Array(length) : new Float32Array(length);
      const cell: BatchCell = { view, student: 0, row: 0, step: 0, slot: NONE, index: 0, into, at: 0 };
      let target = 0;
      group.forEach(({ student, from, to, slots }, lane) => {
        cell.student = student;
        for (let i = perStep ? from : slots[0]; i < (perStep ? to : slots[1]); i++) {
          cell.slot = perStep ? NONE : i;
          cell.row = perStep ? i : view.rows[i];
          cell.step = cell.row - from;
          cell.index = cell.step * lanes + lane;
          cell.at = (perStep ? cell.index : target++) * stride;
          fill(cell);
        }
      });
      return { shape, values: into };
    });
  }

  private add(tensor: Tensor, perStep: boolean, fill: (cell: BatchCell) => void): Tensor {
    this.columns.push({ tensor, perStep, fill });
    return tensor;
  }
}

/** Each history in equal pieces, leaving out those that hold nothing to predict. */
export function segmentsOf({ data: { historyStart }, rows }: View, { steps }: Limits): Segment[] {
  const pieces: Segment[] = [];
  for (let student = 0, slot = 0; slot < rows.length; student++) {
    const length = historyStart[student + 1] - historyStart[student];
    const count = Math.ceil(length / steps);
    const edge = (i: number) => historyStart[student] + Math.round((i * length) / count);
    for (let i = 0; i < count; i++) {
      const [first, to] = [slot, edge(i + 1)];
      while (slot < rows.length && rows[slot] < to) slot++;
      if (slot > first) pieces.push({ student, from: edge(i), to, slots: [first, slot] });
    }
  }
  return pieces;
}

/** Pieces of similar length go together, the longest first, so that little work goes into padding. */
export function packSegments(pieces: Segment[], { lanes, cells }: Limits): Segment[][] {
  const groups: Segment[][] = [];
  let [longest, room] = [Infinity, 0];
  for (const piece of pieces.toSorted((a, b) => b.to - b.from - (a.to - a.from))) {
    const length = piece.to - piece.from;
    if (room < 1 || length < LEAST_FILL * longest) {
      [longest, room] = [length, Math.min(lanes, cells / length)];
      groups.push([]);
    }
    groups[groups.length - 1].push(piece);
    room -= 1;
  }
  return groups;
}

export function targetsIn(pieces: Segment[]): number {
  return sum(pieces, ({ slots }) => slots[1] - slots[0]);
}

/** The share of the batches' steps that hold no response. */
export function paddingIn(groups: Segment[][], limits: Limits): number {
  const cells = sum(groups, (group) => stepsOf(group, limits) * group.length);
  return 1 - sum(groups.flat(), ({ from, to }) => to - from) / cells;
}

function stepsOf([{ from, to }]: Segment[], { rounded }: Limits): number {
  return rounded ? 2 ** Math.ceil(Math.log2(to - from)) : to - from;
}
