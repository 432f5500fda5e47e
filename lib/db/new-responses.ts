import { MARKED_WRONG, MAX_OPTIONS, type Dataset } from '@/lib/data/dataset';

/**
 * Per uploaded student, the rows that the course does not hold yet. A row repeats a stored one when student,
 * question and answer are the same and their times do not differ. Each stored row cancels one uploaded row,
 * so a longer export adds only its tail. Without times a repeat cannot be told from a second attempt, and
 * is left out: counting a child's mistake twice is the worse fault.
 */
export function newRows(stored: Dataset, uploaded: Dataset): (student: number) => number[] {
  const storedStudent = new Map(stored.students.map((name, s) => [name, s]));
  return (student) => {
    const rows = rowsOf(uploaded, student);
    const same = storedStudent.get(uploaded.students[student]);
    if (same === undefined) return rows;

    const unmatched = new Map<number, number[]>();
    for (const row of rowsOf(stored, same)) {
      const times = unmatched.get(choiceOf(stored, row)) ?? [];
      times.push(timeOf(stored, row));
      unmatched.set(choiceOf(stored, row), times);
    }
    const hasNoMatch = (matches: (a: number, b: number) => boolean) => (row: number) => {
      const times = unmatched.get(choiceOf(uploaded, row)) ?? [];
      const at = times.findIndex((time) => matches(time, timeOf(uploaded, row)));
      if (at >= 0) times.splice(at, 1);
      return at < 0;
    };
    // Exact matches first, so that a row without a time does not take another's partner.
    return rows
      .filter(hasNoMatch(Object.is))
      .filter(hasNoMatch((a, b) => Number.isNaN(a) || Number.isNaN(b)));
  };
}

function rowsOf({ historyStart }: Dataset, student: number): number[] {
  const rows = [];
  for (let row = historyStart[student]; row < historyStart[student + 1]; row++) rows.push(row);
  return rows;
}

function choiceOf(data: Dataset, row: number): number {
  return data.question[row] * (MAX_OPTIONS - MARKED_WRONG) + data.answer[row];
}

function timeOf(data: Dataset, row: number): number {
  return data.time?.[row] ?? NaN;
}
