import { bankOf, BLANK, correctnessOf, MARKED_RIGHT, MARKED_WRONG, type Dataset } from './dataset';
import type { Task } from './research/models';

const WRONG_OR_RIGHT = [{ name: 'wrong' }, { name: 'right' }];

/**
 * The course with what a task predicts as its options. For correctness every question has two, wrong and
 * right, so one model serves both tasks.
 */
export function outcomesOf(data: Dataset, task: Task): Dataset {
  if (task === 'option') return data;
  return {
    ...data,
    ...bankOf(data.questions.map((question) => ({ ...question, options: WRONG_OR_RIGHT, key: 1 }))),
    answer: data.answer.map((_, row) => correctnessOf(data, row) ?? BLANK),
  };
}

export function hasCorrectnessOnly({ answer }: Dataset): boolean {
  return (
    (answer.includes(MARKED_RIGHT) || answer.includes(MARKED_WRONG)) && !answer.some((code) => code >= 0)
  );
}

/** The most options that any question has: the width of a row of predictions. */
export function widthOf({ questions }: Pick<Dataset, 'questions'>): number {
  return questions.reduce((most, { options }) => Math.max(most, options.length), 2);
}

/** The responses that chose an option. */
export function answeredRows({ answer }: Dataset): Int32Array {
  const rows = new Int32Array(answer.reduce((count, code) => count + Number(code >= 0), 0));
  for (let row = 0, next = 0; next < rows.length; row++) if (answer[row] >= 0) rows[next++] = row;
  return rows;
}

/** 1 for each question, and each student, that has such a response. */
export function seenIn({ questions, students, historyStart, question, answer }: Dataset) {
  const seen = { questions: new Uint8Array(questions.length), students: new Uint8Array(students.length) };
  for (let student = 0; student < students.length; student++) {
    for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
      if (answer[row] >= 0) seen.questions[question[row]] = seen.students[student] = 1;
    }
  }
  return seen;
}
