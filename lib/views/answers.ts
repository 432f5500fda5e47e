import { BLANK, correctnessOf, NONE, rowsOf, type Dataset } from '@/lib/data/dataset';
import { sharedMemo } from '@/lib/runtime/memoize';
import type { Findings } from '@/lib/store/labelling/findings';

export type Mark = 'correct' | 'wrong' | 'blank' | 'several marks' | 'no key';

export function markOf(data: Dataset, row: number): Mark {
  const correct = correctnessOf(data, row);
  if (correct !== undefined) return correct ? 'correct' : 'wrong';
  return data.answer[row] >= 0 ? 'no key' : data.answer[row] === BLANK ? 'blank' : 'several marks';
}

/** NONE where no option was chosen. */
export function chosenOption({ optionStart, question, answer }: Dataset, row: number): number {
  return answer[row] < 0 ? NONE : optionStart[question[row]] + answer[row];
}

const blanksOf = sharedMemo('blanks', ({ students, historyStart, answer }: Dataset) => {
  const blanks = new Int32Array(students.length);
  for (let s = 0, row = answer.indexOf(BLANK); row >= 0; row = answer.indexOf(BLANK, row + 1)) {
    while (historyStart[s + 1] <= row) s++;
    blanks[s]++;
  }
  return blanks;
});

/** How much some students have answered, and when. A blank is no answer. Where nothing is dated, the times are NaN. */
export function activityOf(data: Dataset, students: { student: number }[]) {
  const [{ historyStart, time }, blanksBy] = [data, blanksOf(data)];
  let [responses, blanks, first, last] = [0, 0, Infinity, -Infinity];
  for (const { student } of students) {
    let [start, end] = [historyStart[student], historyStart[student + 1]];
    responses += end - start;
    blanks += blanksBy[student];
    if (!time) continue;
    while (start < end && Number.isNaN(time[start])) start++;
    while (start < end && Number.isNaN(time[end - 1])) end--;
    if (start < end) [first, last] = [Math.min(first, time[start]), Math.max(last, time[end - 1])];
  }
  if (first > last) first = last = NaN;
  return { answers: responses - blanks, blanks, first, last };
}

/** The share correct of a student's answers that can be marked. */
export function scoreOf(data: Dataset, student: number) {
  const marks = rowsOf(data, student).flatMap((row) => correctnessOf(data, row) ?? []);
  return { correct: marks.filter(Boolean).length, marked: marks.length };
}

/** NaN where no answer can be marked. */
export function shareCorrect(data: Dataset, student: number): number {
  const { correct, marked } = scoreOf(data, student);
  return correct / marked;
}

/** Whether a question can be shown as more than its name. */
export function isReadable({ bank, pictures }: Findings, question: number): boolean {
  return Boolean(bank.questions[question].text) || pictures.has(question);
}

/** As a date field holds it. Days are in UTC, as the files' times without a zone are read. */
export function isoDay(time: number): string {
  return Number.isNaN(time) ? '' : new Date(time).toISOString().slice(0, 10);
}

/** The start of a date field's day; NaN for anything else. */
export function readDay(text = ''): number {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return isoDay(time) === text ? time : NaN;
}
