import { firstWhere } from '@/lib/data/responses';
import type { Histories } from './histories';

/**
 * A copy of `before` in which `fresh` students are added, or take the place of themselves. `firstUpload` is when
 * the upload began that gave all of `before`, if only one did.
 */
export function mergeHistories(before: Histories, fresh: Histories, firstUpload: number): Histories {
  const runs: { source: Histories; from: number; to: number }[] = [];
  let next = 0;
  fresh.students.forEach(({ id }, s) => {
    const place = firstWhere(before.students.length, (other) => before.students[other].id >= id);
    runs.push({ source: before, from: next, to: place }, { source: fresh, from: s, to: s + 1 });
    next = before.students.at(place)?.id === id ? place + 1 : place;
  });
  runs.push({ source: before, from: next, to: before.students.length });

  const students = runs.flatMap(({ source, from, to }) => source.students.slice(from, to));
  const size = runs.reduce(
    (sum, { source, from, to }) => sum + source.historyStart[to] - source.historyStart[from],
    0,
  );
  const all: Histories = {
    students,
    historyStart: new Int32Array(students.length + 1),
    question: new Int32Array(size),
    answer: new Int8Array(size),
    time: (before.time ?? fresh.time) && new Float64Array(size),
    uploaded: fresh.uploaded && new Float64Array(size),
  };
  const absent = { question: 0, answer: 0, time: NaN, uploaded: firstUpload };
  let [student, row] = [0, 0];
  for (const { source, from, to } of runs) {
    const [start, end] = [source.historyStart[from], source.historyStart[to]];
    for (const name of ['question', 'answer', 'time', 'uploaded'] as const) {
      const column = source[name];
      if (column) all[name]?.set(column.subarray(start, end), row);
      else all[name]?.fill(absent[name], row, row + end - start);
    }
    for (let s = from; s < to; s++) all.historyStart[++student] = row + source.historyStart[s + 1] - start;
    row += end - start;
  }
  return all;
}
