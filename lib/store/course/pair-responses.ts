import { group } from 'd3-array';
import { BLANK, timeOf, type Dataset } from '@/lib/data/dataset';

export type ResponseColumns = Pick<Dataset, 'question' | 'answer' | 'time'>;

/** How an uploaded response compares with those that the student has already. */
export const NEW = 0;
/** The same answer at the same time. */
export const HELD = 1;
/** The same question, with no time to tell whether it is the same sitting: answered alike, or otherwise. */
export const ALIKE = 2;
export const CHANGED = 3;

const [MINUTE, DAY] = [60_000, 86_400_000];

/** A spreadsheet drops the seconds when it saves. */
const sameUnit = (a: number, b: number, unit: number) =>
  (a % unit === 0 || b % unit === 0) && Math.floor(a / unit) === Math.floor(b / unit);

const mayBeOneSitting = (a: number, b: number) => Number.isNaN(a + b) || sameUnit(a, b, DAY);
const isOneMoment = (a: number, b: number) => !mayBeOneSitting(a, b) && (a === b || sameUnit(a, b, MINUTE));

/**
 * Pairs one student's rows with those held, and reports each that finds a partner. Each held row takes one, so a
 * longer export adds only its tail.
 */
export function pairRows(
  data: ResponseColumns,
  rows: number[],
  held: ResponseColumns,
  heldRows: number[],
  report: (row: number, standing: number, heldRow: number) => void,
) {
  const free = group(heldRows, (row) => held.question[row]);
  const alike = (row: number, other: number) => data.answer[row] === held.answer[other];
  const times = (row: number, other: number) => [timeOf(data, row), timeOf(held, other)] as const;
  const pair = (standing: number, fits: (row: number, other: number) => boolean) => (row: number) => {
    const others = free.get(data.question[row]) ?? [];
    const at = others.findIndex((other) => fits(row, other));
    if (at >= 0) report(row, standing, others.splice(at, 1)[0]);
    return at < 0;
  };
  // Exact matches are paired first, so that no row takes another's partner. An answer where a blank is stored
  // counts as new.
  rows
    .filter(pair(HELD, (row, other) => alike(row, other) && isOneMoment(...times(row, other))))
    .filter(pair(ALIKE, (row, other) => alike(row, other) && mayBeOneSitting(...times(row, other))))
    .forEach(
      pair(CHANGED, (row, other) => held.answer[other] !== BLANK && mayBeOneSitting(...times(row, other))),
    );
}
