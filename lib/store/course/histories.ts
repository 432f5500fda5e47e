import type { Dataset } from '@/lib/data/dataset';
import type { History } from '@/lib/store/db/generated/client';
import { unpack } from '@/lib/store/db/packing';

export interface StudentRecord {
  id: number;
  name: string;
  pseudonym: string;
  classId: number | null;
}

/** Some students' responses, in the order of their ids. */
export interface Histories extends Pick<Dataset, 'historyStart' | 'question' | 'answer' | 'time'> {
  students: StudentRecord[];
  /** Per response: when its upload began. Absent if one upload gave them all. */
  uploaded?: Float64Array;
}

/** Writes a stored history into the columns from `row` on, and returns the row after it. Unknown times are NaN. */
export function unpackHistory(
  { questions, answers, times }: Pick<History, 'questions' | 'answers' | 'times'>,
  into: Pick<Dataset, 'question' | 'answer' | 'time'>,
  row: number,
): number {
  into.question.set(unpack(questions, Int32Array), row);
  into.answer.set(unpack(answers, Int8Array), row);
  if (times)
    (into.time ??= new Float64Array(into.answer.length).fill(NaN)).set(unpack(times, Float64Array), row);
  else into.time?.fill(NaN, row, row + answers.length);
  return row + answers.length;
}
