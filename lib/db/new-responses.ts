import { MARKED_WRONG, MAX_OPTIONS, rowsOf, timeOf, type Dataset } from '@/lib/data/dataset';
import type { StoredData } from './dataset';

export type Responses = Pick<Dataset, 'question' | 'answer' | 'time'>;

/** Per uploaded student, the rows that their record does not hold yet. */
export function newRows(stored: StoredData, uploaded: Dataset): (student: number) => number[] {
  return (student) => {
    const rows = rowsOf(uploaded, student);
    const same = stored.records.get(uploaded.students[student]);
    // A merged record keeps all that is its own, as it may be separated again.
    if (same?.own) return withoutRepeats(uploaded, rows, same.own, [...same.own.answer.keys()]);
    return same ? withoutRepeats(uploaded, rows, stored, rowsOf(stored, same.student)) : rows;
  };
}

/**
 * A student's row repeats one that is held when question and answer are the same and their times do not differ.
 * Each held row cancels one, so a longer export adds only its tail. Without times a repeat cannot be told from
 * a second attempt, and is left out: counting a child's mistake twice is the worse fault.
 */
export function withoutRepeats(data: Dataset, rows: number[], held: Responses, heldRows: number[]): number[] {
  const unmatched = new Map<number, number[]>();
  for (const row of heldRows) {
    const times = unmatched.get(choiceOf(held, row)) ?? [];
    times.push(timeOf(held, row));
    unmatched.set(choiceOf(held, row), times);
  }
  const hasNoMatch = (matches: (a: number, b: number) => boolean) => (row: number) => {
    const times = unmatched.get(choiceOf(data, row)) ?? [];
    const at = times.findIndex((time) => matches(time, timeOf(data, row)));
    if (at >= 0) times.splice(at, 1);
    return at < 0;
  };
  // Exact matches first, so that a row without a time does not take another's partner.
  return rows.filter(hasNoMatch(Object.is)).filter(hasNoMatch((a, b) => Number.isNaN(a) || Number.isNaN(b)));
}

function choiceOf(data: Responses, row: number): number {
  return data.question[row] * (MAX_OPTIONS - MARKED_WRONG) + data.answer[row];
}
