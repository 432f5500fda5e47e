import type { Verdict } from '@/lib/db/teacher-notes';
import type { ErrorTrace, Step } from '@/lib/inference/error-trace';

/** Found by place in the student's history, since new labels and merges add chances from before the verdict. */
export function chancesSince(trace: ErrorTrace, student: number, { answered }: Verdict): Step[] {
  const first = trace.tracer.data.historyStart[student] + answered;
  return trace.timeline(student).filter(({ row }) => row >= first);
}
