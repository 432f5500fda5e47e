/** What networks read of the responses. O is the most options that a question has, and K the most outcomes. */
import { logShares } from '@/lib/analysis/ability/ability';
import { correctnessOf, NONE, type Dataset } from '@/lib/data/dataset';
import { widthOf } from '@/lib/data/outcomes';
import type { Batch, BatchCell } from './batches';

/** The log-probability of an outcome that the question does not have. */
const IMPOSSIBLE = -1e4;

export type Columns = ReturnType<typeof columnsOf>;

export function columnsOf(batch: Batch, data: Dataset, outcomes: Dataset) {
  const [O, K] = [widthOf(data), widthOf(outcomes)];
  const { question: questionIn } = data;
  const { optionStart } = outcomes;
  const shares = logShares(outcomes, { pooled: true }).map(Math.exp);
  const countIn = (row: number) => optionStart[questionIn[row] + 1] - optionStart[questionIn[row]];

  const question = ({ row, into, at }: BatchCell) => (into[at] = questionIn[row]);
  const keyIn = ({ questions }: Dataset) => {
    const keys = Int8Array.from(questions, ({ key }) => key);
    return ({ row, into, at }: BatchCell) => {
      if (keys[questionIn[row]] !== NONE) into[at + keys[questionIn[row]]] = 1;
    };
  };
  const pairs = ({ row, into, at }: BatchCell) => {
    for (let k = 0; k < countIn(row); k++) into[at + k] = optionStart[questionIn[row]] + k;
  };

  /** Each is [T, B, ...]. Columns that would reveal an answer are zero where it is hidden. */
  const step = {
    present: batch.perStep([1], ({ into, at }) => (into[at] = 1)),
    position: batch.perStep([1], ({ step, into, at }) => (into[at] = step)),
    question: batch.perStep([], question, 'index'),
    /** [O] one-hot. */
    key: batch.perStep([O], keyIn(data)),
    chosen: batch.perStep([O], ({ view, row, into, at }) => {
      if (view.data.answer[row] >= 0) into[at + view.data.answer[row]] = 1;
    }),
    /** [2] one-hot: wrong, right. */
    mark: batch.perStep([2], ({ view, row, into, at }) => {
      const correct = correctnessOf(view.data, row);
      if (correct !== undefined) into[at + correct] = 1;
    }),
    /** [K] rows of a table of question-outcome pairs; which of them is right; and which came about. */
    pairs: batch.perStep([K], pairs, 'index'),
    right: batch.perStep([K], keyIn(outcomes)),
    outcome: batch.perStep([K], ({ view, row, into, at }) => {
      if (view.outcomes.answer[row] >= 0) into[at + view.outcomes.answer[row]] = 1;
    }),
    /**
     * [K] the outcome less each one's share in training. Not less the simple model's forecast: that has read the
     * student's other answers, so each response would learn of its own through the rest.
     */
    surprise: batch.perStep([K], ({ view, row, into, at }) => {
      const outcome = view.outcomes.answer[row];
      for (let k = 0; outcome >= 0 && k < countIn(row); k++)
        into[at + k] = Number(k === outcome) - shares[optionStart[questionIn[row]] + k];
    }),
  };

  /** Each is [N, ...]. */
  const target = {
    /** Its place among the steps, for `select`. */
    cell: batch.perTarget([], ({ index, into, at }) => (into[at] = index), 'index'),
    student: batch.perTarget([], ({ student, into, at }) => (into[at] = student), 'index'),
    question: batch.perTarget([], question, 'index'),
    key: batch.perTarget([O], keyIn(data)),
    pairs: batch.perTarget([K], pairs, 'index'),
    right: batch.perTarget([K], keyIn(outcomes)),
    ability: batch.perTarget(
      [1],
      ({ view, slot, into, at }) => (into[at] = view.start?.abilities[slot] ?? 0),
    ),
    habits: batch.perTarget([K + 2], ({ view, slot, into, at }) => {
      for (let i = 0; view.habits && i < K + 2; i++) into[at + i] = view.habits[slot * (K + 2) + i];
    }),
    /** [K] the logits that the network adds to: the simple model's, or zeros. */
    start: batch.perTarget([K], ({ view, row, slot, into, at }) => {
      for (let k = 0, count = countIn(row); k < K; k++)
        into[at + k] = k < count ? Math.log(view.start?.probabilities[slot * K + k] ?? 1) : IMPOSSIBLE;
    }),
    /** [K] one-hot. Only the loss reads it. */
    truth: batch.perTarget([K], ({ view, row, into, at }) => {
      if (view.truth) into[at + view.truth[row]] = 1;
    }),
  };

  return { step, target };
}
