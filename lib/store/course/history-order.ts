// Makes one history of a student's responses from several uploads and records.
import type { Dataset } from '@/lib/data/dataset';
import type { Histories } from './histories';
import { ALIKE, CHANGED, HELD, pairRows } from './pair-responses';

/**
 * One quiz may have been uploaded under two spellings of a name. The rows from `first` on are in `parts`, one per
 * record and import. This keeps those that repeat no other record's, and returns where they end. Without times, a
 * part in which any answer differs is a retake, and is kept whole.
 */
export function dropRepeats(
  data: Histories,
  first: number,
  parts: { record: number; size: number }[],
): number {
  const kept: { record: number; row: number }[] = [];
  let start = first;
  for (const { record, size } of parts) {
    const rows = Array.from({ length: size }, () => start++);
    const others = kept.filter((each) => each.record !== record).map(({ row }) => row);
    const standings = new Map<number, number>();
    pairRows(data, rows, data, others, (row, standing) => standings.set(row, standing));
    const isRetake = [...standings.values()].includes(CHANGED);
    for (const row of rows)
      if (standings.get(row) !== HELD && (isRetake || standings.get(row) !== ALIKE))
        kept.push({ record, row });
  }
  rewrite(
    data,
    first,
    kept.map(({ row }) => row),
  );
  return first + kept.length;
}

/** A later upload may hold earlier responses. One without a time stays behind the response stored before it. */
export function putInTimeOrder(data: Histories, start: number, end: number): void {
  let last = -Number.MAX_VALUE;
  const when = data.time?.slice(start, end).map((t) => (last = Number.isNaN(t) ? last : t));
  if (!when || when.every((t, i) => i === 0 || when[i - 1] <= t)) return;
  const order = [...when.keys()].sort((a, b) => when[a] - when[b]);
  rewrite(
    data,
    start,
    order.map((i) => start + i),
  );
}

/** A response without a time came no later than its upload, or than the next response. */
export function latestTimes({ historyStart, time }: Dataset, uploaded: Float64Array): Float64Array {
  if (time && !time.includes(NaN)) return time;
  const latest = new Float64Array(uploaded.length);
  for (let s = 0; s + 1 < historyStart.length; s++) {
    let next = Infinity;
    for (let row = historyStart[s + 1] - 1; row >= historyStart[s]; row--) {
      const own = time?.[row] ?? NaN;
      next = latest[row] = Number.isNaN(own) ? Math.min(next, uploaded[row]) : own;
    }
  }
  return latest;
}

function rewrite(data: Histories, first: number, rows: number[]): void {
  for (const column of [data.question, data.answer, data.time, data.uploaded])
    column?.set(
      rows.map((row) => column[row]),
      first,
    );
}
