import type { AbilityModel } from '@/lib/data/analysis';
import { MAX_OPTIONS, NONE, type Dataset } from '@/lib/data/dataset';
import { Groups, ownersOf } from '@/lib/data/groups';
import { forEachFirstAnswer } from '@/lib/data/responses';
import { Abilities } from './abilities';

/** What ability alone predicts for every response. A misconception is looked for in what this leaves unexplained. */
export class AbilityBaseline {
  /** Per student. */
  readonly ability: Float32Array;
  /** Per response. */
  readonly student: Int32Array;
  /** Per response: 1 where it is the student's first answer to its question. */
  readonly isFirst: Uint8Array;
  /** Per question, the rows of those first answers. */
  readonly firstAnswers: Groups;
  /** The probability of position `i` in response `row` is at `row * stride + i`. */
  readonly probability: Float32Array;
  readonly stride: number;

  constructor(
    readonly data: Dataset,
    readonly model: AbilityModel,
  ) {
    const abilities = new Abilities(data, model);
    this.ability = Float32Array.from(data.students, (_, student) => abilities.of(student));
    this.student = ownersOf(data.historyStart);
    this.isFirst = new Uint8Array(data.answer.length);
    forEachFirstAnswer(data, data.students.keys(), (row) => (this.isFirst[row] = 1));
    this.firstAnswers = new Groups(
      data.question.map((q, row) => (this.isFirst[row] ? q : NONE)),
      data.questions.length,
    );
    const stride = data.questions.reduce((most, { options }) => Math.max(most, options.length), 0);
    this.stride = stride;
    this.probability = new Float32Array(data.answer.length * stride);

    const scratch = new Float64Array(MAX_OPTIONS);
    for (let row = 0; row < data.answer.length; row++) {
      const q = data.question[row];
      abilities.predict(this.student[row], row, scratch);
      for (let i = data.optionStart[q + 1] - data.optionStart[q] - 1; i >= 0; i--)
        this.probability[row * stride + i] = scratch[i];
    }
  }

  /** The rows of first answers to any of the questions, in rising order. */
  firstAnswersTo(questions: readonly number[]): Int32Array {
    return this.firstAnswers.ofAny(questions);
  }

  /** The probability of the option that was chosen in a response. */
  ofChosen(row: number): number {
    return this.probability[row * this.stride + this.data.answer[row]];
  }
}
