/** Turns students' histories into the padded [steps, lanes, ...] tensors that sequence models read. */
import { NONE, type Dataset } from '@/lib/data/dataset';
import type { Feed } from '@/lib/nn/program';
import { ANY, input, type Tensor } from '@/lib/nn/tensor';

/** Longer histories are cut into pieces, and batches capped, so that memory stays bounded. */
const MAX_STEPS = 512;
const MAX_CELLS = 12_288;

/** S is the most subjects on a question, and O the most options. */
export interface Batch {
  /** [T, B] rows of a table of questions. */
  question: Tensor;
  /** [T, B, S] rows of a table of subjects, and 1 where such a row is real. */
  subjects: Tensor;
  hasSubject: Tensor;
  /** [T, B, O] rows of a table of options, and 1 where such a row is real. */
  options: Tensor;
  offered: Tensor;
  /** [T, B, O] one-hot. `chosen` is all zeros where the answer is hidden from the model. */
  key: Tensor;
  chosen: Tensor;
  /** [T, B, O] each option's share of the visible responses to its question. */
  share: Tensor;
  /** [T, B, 1] 0 on padding. */
  present: Tensor;
  /** [T, B, O] one-hot where the answer is to be predicted, else zeros. Only the loss reads it. */
  target: Tensor;
}

/** A stretch of one student's rows. */
export type Piece = readonly [from: number, to: number];

export class Batcher {
  readonly batch: Batch;
  readonly subjectCount: number;
  private readonly subjectsOf: number[][];

  constructor(
    readonly data: Dataset,
    /** Per response: whether the model may read its answer. */
    private readonly visible: (row: number) => boolean,
    readonly logShare: Float32Array,
  ) {
    const names = new Map<string, number>();
    const numberOf = (name: string) => names.get(name) ?? names.set(name, names.size).size - 1;
    this.subjectsOf = data.questions.map(({ subjects }) => subjects.map(numberOf));
    this.subjectCount = Math.max(1, names.size);
    const perSubject = [
      ANY,
      ANY,
      data.questions.reduce((most, { subjects }) => Math.max(most, subjects.length), 1),
    ];
    const perOption = [
      ANY,
      ANY,
      data.questions.reduce((most, { options }) => Math.max(most, options.length), 2),
    ];
    this.batch = {
      question: input([ANY, ANY], 'index'),
      subjects: input(perSubject, 'index'),
      hasSubject: input(perSubject),
      options: input(perOption, 'index'),
      offered: input(perOption),
      key: input(perOption),
      chosen: input(perOption),
      share: input(perOption),
      present: input([ANY, ANY, 1]),
      target: input(perOption),
    };
  }

  get inputs(): Tensor[] {
    return Object.values({ ...this.batch });
  }

  /** Groups of at most `lanes` pieces of similar length, so that little work goes into padding. */
  groups(students: readonly number[], lanes: number): Piece[][] {
    const pieces = students.flatMap((student) => {
      const [from, to] = [this.data.historyStart[student], this.data.historyStart[student + 1]];
      const count = Math.ceil((to - from) / MAX_STEPS);
      const edge = (i: number) => from + Math.round((i * (to - from)) / count);
      return Array.from({ length: count }, (_, i): Piece => [edge(i), edge(i + 1)]);
    });
    pieces.sort((a, b) => lengthOf(b) - lengthOf(a));
    const groups: Piece[][] = [];
    for (let next = 0; next < pieces.length; next += groups[groups.length - 1].length) {
      groups.push(pieces.slice(next, next + Math.min(lanes, Math.floor(MAX_CELLS / lengthOf(pieces[next])))));
    }
    return groups;
  }

  /** One feed per input, and how many of the rows are `wanted`. */
  feeds(group: Piece[], wanted: (row: number) => boolean): { feeds: Feed[]; targets: number } {
    const { data } = this;
    const [steps, lanes] = [lengthOf(group[0]), group.length];
    const feeds = this.inputs.map(({ shape, kind }) => {
      const size = steps * lanes * (shape.at(2) ?? 1);
      return {
        shape: [steps, lanes, ...shape.slice(2)],
        values: kind === 'index' ? new Int32Array(size) : new Float32Array(size),
      };
    });
    const column = (name: keyof Batch) => feeds[this.inputs.indexOf(this.batch[name])].values;
    const [question, subjects, hasSubject, present] = (
      ['question', 'subjects', 'hasSubject', 'present'] as const
    ).map(column);
    const [options, offered, key, chosen, share, target] = (
      ['options', 'offered', 'key', 'chosen', 'share', 'target'] as const
    ).map(column);
    const [S, O] = [this.batch.subjects.shape[2], this.batch.options.shape[2]];
    let targets = 0;
    group.forEach(([from, to], lane) => {
      for (let row = from; row < to; row++) {
        const cell = (row - from) * lanes + lane;
        const q = (question[cell] = data.question[row]);
        present[cell] = 1;
        subjects.set(this.subjectsOf[q], cell * S);
        hasSubject.fill(1, cell * S, cell * S + this.subjectsOf[q].length);
        for (
          let option = data.optionStart[q], at = cell * O;
          option < data.optionStart[q + 1];
          option++, at++
        ) {
          options[at] = option;
          offered[at] = 1;
          share[at] = Math.exp(this.logShare[option]);
        }
        if (data.questions[q].key !== NONE) key[cell * O + data.questions[q].key] = 1;
        if (data.answer[row] < 0) continue;
        if (this.visible(row)) chosen[cell * O + data.answer[row]] = 1;
        if (wanted(row)) targets += target[cell * O + data.answer[row]] = 1;
      }
    });
    return { feeds, targets };
  }
}

function lengthOf([from, to]: Piece): number {
  return to - from;
}
