// Ways to look up the responses of a Dataset, whose own order is student by student.
import { NONE, type Dataset } from './dataset';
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
    return this.byQuestion.of(question);
  }

  ofAny(questions: readonly number[]): Int32Array {
    return this.byQuestion.ofAny(questions);
  }

  /** The rows of first answers to any of the questions, in rising order. */
  firstAnswersTo(questions: readonly number[]): number[] {
    const wanted = new Uint8Array(this.data.questions.length);
    for (const q of questions) wanted[q] = 1;
    const rows: number[] = [];
    forEachFirstAnswer(this.data, this.studentsOf(questions), (row) => {
      if (wanted[this.data.question[row]]) rows.push(row);
    });
    return rows;
  }

  private get byQuestion(): Groups {
    return (this.groups ??= new Groups(this.data.question, this.data.questions.length));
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

/**
 * Visits each student's first answer to each question. A blank is no answer. Every count of co-selection
 * reads only these, since a repeat may be memory of the first answer rather than a fresh choice.
 */
export function forEachFirstAnswer(
  data: Dataset,
  students: Iterable<number>,
  visit: (row: number) => void,
): void {
  const { historyStart, question, answer } = data;
  const lastAnsweredBy = new Int32Array(data.questions.length).fill(NONE);
  for (const student of students) {
    for (let row = historyStart[student], end = historyStart[student + 1]; row < end; row++) {
      if (answer[row] < 0 || lastAnsweredBy[question[row]] === student) continue;
      lastAnsweredBy[question[row]] = student;
      visit(row);
    }
  }
}

/** Whose response it is. */
export function studentAt({ historyStart }: Dataset, row: number): number {
  return firstWhere(historyStart.length, (s) => historyStart[s] > row) - 1;
}

/** Binary search: the first of `count` places at which `holds` becomes true, or `count` if it never does. */
export function firstWhere(count: number, holds: (place: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
