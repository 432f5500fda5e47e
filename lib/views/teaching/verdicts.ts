import type { MisconceptionTrace, TraceStep } from '@/lib/analysis/diagnosis/misconception-trace';
import type { Verdict } from '@/lib/store/teaching/teacher-notes';

/** Found by place in the student's history, since new labels and merges add chances from before the verdict. */
export function chancesSince(trace: MisconceptionTrace, student: number, { answered }: Verdict): TraceStep[] {
  const first = trace.abilities.data.historyStart[student] + answered;
  return trace.timeline(student).filter(({ row }) => row >= first);
}
