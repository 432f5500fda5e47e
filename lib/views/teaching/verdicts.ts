import type { MisconceptionTrace, TraceStep } from '@/lib/analysis/diagnosis/misconception-trace';
import type { Verdict } from '@/lib/store/teaching/teacher-notes';

/**
 * A student's chances after a verdict. It goes by place in their history, since labels and merges can add earlier
 * chances.
 */
export function chancesSince(trace: MisconceptionTrace, student: number, { answered }: Verdict): TraceStep[] {
  const first = trace.abilities.data.historyStart[student] + answered;
  return trace.timeline(student).filter(({ row }) => row >= first);
}
