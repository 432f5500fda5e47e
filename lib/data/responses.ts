// Ways into a Dataset's responses other than student by student.
import type { Dataset } from './dataset';
import { Groups } from './groups';

/** Each question's rows, in rising order. They are sorted when first asked for. */
export class ByQuestion {
  private groups?: Groups;
  private counts?: Int32Array;

  constructor(readonly data: Dataset) {}

  /** Per option, how many responses chose it. */
  get chosen(): Int32Array {
    if (this.counts) return this.counts;
    const { questionOf, optionStart, question, answer } = this.data;
    const counts = new Int32Array(questionOf.length);
    for (let row = 0; row < answer.length; row++)
      if (answer[row] >= 0) counts[optionStart[question[row]] + answer[row]]++;
    return (this.counts = counts);
  }

  /** How many responses chose one of its options. */
  answered(question: number): number {
    const { chosen, data } = this;
    let sum = 0;
    for (let option = data.optionStart[question]; option < data.optionStart[question + 1]; option++)
      sum += chosen[option];
    return sum;
  }

  of(question: number): Int32Array {
    return (this.groups ??= new Groups(this.data.question, this.data.questions.length)).of(question);
  }

  ofAny(questions: readonly number[]): Int32Array {
    const rows = new Int32Array(questions.reduce((sum, q) => sum + this.of(q).length, 0));
    let filled = 0;
    for (const q of questions) {
      rows.set(this.of(q), filled);
      filled += this.of(q).length;
    }
    return rows.sort();
  }

  /** Those who answered any of the questions, in rising order. */
  studentsOf(questions: readonly number[]): number[] {
    const { historyStart } = this.data;
    const students: number[] = [];
    let end = 0;
    for (const row of this.ofAny(questions)) {
      if (row < end) continue;
      const student = studentAt(this.data, row);
      students.push(student);
      end = historyStart[student + 1];
    }
    return students;
  }
}

/** Whose response it is. */
export function studentAt({ historyStart }: Dataset, row: number): number {
  return firstWhere(historyStart.length, (s) => historyStart[s] > row) - 1;
}

/** The first of `count` places from which on `holds` is true, or `count`. */
export function firstWhere(count: number, holds: (place: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
