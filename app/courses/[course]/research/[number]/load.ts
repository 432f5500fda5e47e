import { load, loadCourse, runNumber, type Params } from '@/app/_server/load';
import { readComparison } from '@/lib/store/runs/comparisons';

export async function loadComparison(params: Params<'number'>) {
  const { course: courseId, number } = await params;
  const run = await load(readComparison, courseId, runNumber(number));
  const course = await loadCourse(courseId);
  return { course, run, address: `/courses/${courseId}/research/${run.number}` };
}

export type ComparisonView = Awaited<ReturnType<typeof loadComparison>>;
