import type { ByQuestion } from '@/lib/data/responses';

export interface MatrixCell {
  /** Students who chose the row's option and answered the column's question, and those of them who chose its option. */
  choosers: number;
  both: number;
  /** The same for the other students who answered both questions. */
  others: number;
  othersPicks: number;
}

/** Plain counts of students, for up to 30 options. Of repeated answers to a question, any counts. */
export function coSelectionMatrix(responses: ByQuestion, options: readonly number[]): MatrixCell[][] {
  const { data } = responses;
  const { historyStart, question, answer, optionStart, questionOf } = data;
  // A bit per option.
  const [offered, chosen] = [new Int32Array(data.questions.length), new Int32Array(questionOf.length)];
  options.forEach((option, i) => {
    offered[questionOf[option]] |= 1 << i;
    chosen[option] = 1 << i;
  });
  const matrix = options.map(() => options.map(() => ({ choosers: 0, both: 0, others: 0, othersPicks: 0 })));

  for (const student of responses.studentsOf([...new Set(options.map((option) => questionOf[option]))])) {
    let answered = 0;
    let picked = 0;
    for (let row = historyStart[student], end = historyStart[student + 1]; row < end; row++) {
      if (offered[question[row]] === 0 || answer[row] < 0) continue;
      answered |= offered[question[row]];
      picked |= chosen[optionStart[question[row]] + answer[row]];
    }
    for (let i = 0; answered >> i; i++) {
      if (!((answered >> i) & 1)) continue;
      for (let j = 0; answered >> j; j++) {
        if (!((answered >> j) & 1) || questionOf[options[i]] === questionOf[options[j]]) continue;
        const cell = matrix[i][j];
        if ((picked >> i) & 1) {
          cell.choosers++;
          cell.both += (picked >> j) & 1;
        } else {
          cell.others++;
          cell.othersPicks += (picked >> j) & 1;
        }
      }
    }
  }
  return matrix;
}
