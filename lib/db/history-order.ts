// Makes one history of a student's responses from several uploads and records. `uploaded` is a column beside them.
import type { Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { withoutRepeats } from './new-responses';

/**
 * One quiz may have been uploaded under two spellings of a name. Of the rows from `first` on, this keeps
 * those that repeat no other record's, and returns where they end.
 */
export function dropRepeats(
  data: Dataset,
  first: number,
  recordOf: number[],
  uploaded?: Float64Array,
): number {
  const rows = recordOf.map((_, i) => first + i);
  let kept: number[] = [];
  for (const own of groupBy(rows, (row) => recordOf[row - first]).values())
    kept = kept.concat(withoutRepeats(data, own, data, kept));
  kept.sort((a, b) => a - b);
  rewrite(data, uploaded, first, kept);
  return first + kept.length;
}

/** A later upload may hold earlier responses. One without a time stays behind the response stored before it. */
export function putInTimeOrder(data: Dataset, uploaded?: Float64Array): void {
  const { historyStart, time } = data;
  if (!time) return;
  for (let s = 0; s + 1 < historyStart.length; s++) {
    const [start, end] = [historyStart[s], historyStart[s + 1]];
    let last = -Number.MAX_VALUE;
    const when = time.slice(start, end).map((t) => (last = Number.isNaN(t) ? last : t));
    if (when.every((t, i) => i === 0 || when[i - 1] <= t)) continue;
    const order = [...when.keys()].sort((a, b) => when[a] - when[b]);
    rewrite(
      data,
      uploaded,
      start,
      order.map((i) => start + i),
    );
  }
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

function rewrite(data: Dataset, uploaded: Float64Array | undefined, first: number, rows: number[]): void {
  for (const column of [data.question, data.answer, data.time, uploaded])
    column?.set(
      rows.map((row) => column[row]),
      first,
    );
}
