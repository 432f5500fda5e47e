// Diagnoses as they stood earlier. A trend asks for a dozen of each student, so each timeline is kept as columns.
import type { MisconceptionTrace } from '@/lib/analysis/diagnosis/misconception-trace';
import type { Diagnosis } from '@/lib/data/analysis';
import { memoByIdentity } from '@/lib/runtime/memoize';

const columnsOf = memoByIdentity(({ chances: { rows } }: MisconceptionTrace) => ({
  probability: new Float64Array(rows.length).fill(NaN),
  peak: new Float64Array(rows.length),
}));

/** A student's picks and chances up to their last response that `isPast`. */
export function countsUpTo(trace: MisconceptionTrace, student: number, isPast: (row: number) => boolean) {
  const [from, to] = trace.span(student);
  let [end, picked] = [to, 0];
  while (end > from && !isPast(trace.chances.rows[end - 1])) end--;
  for (let at = from; at < end; at++) picked += trace.chances.picked[at];
  return { picked, chances: end - from, latest: end === to };
}

/** A student's diagnosis as of their last response that `isPast`. Undefined where that is their present one. */
export function diagnosisUpTo(
  trace: MisconceptionTrace,
  student: number,
  isPast: (row: number) => boolean,
): Diagnosis | undefined {
  const { picked, chances, latest } = countsUpTo(trace, student, isPast);
  if (latest) return undefined;
  if (chances === 0) return { student, probability: 0, peak: 0, picked, chances };
  const { probability, peak } = columnsOf(trace);
  const [from] = trace.span(student);
  if (Number.isNaN(probability[from])) {
    trace.timeline(student).forEach((step, i) => {
      probability[from + i] = step.probability;
      peak[from + i] = step.peak;
    });
  }
  return {
    student,
    probability: probability[from + chances - 1],
    peak: peak[from + chances - 1],
    picked,
    chances,
  };
}

/** A response whose time is unknown counts as earlier. */
export function before(knownAt: Float64Array | undefined, time: number): (row: number) => boolean {
  return (row) => !((knownAt?.[row] ?? NaN) >= time);
}
