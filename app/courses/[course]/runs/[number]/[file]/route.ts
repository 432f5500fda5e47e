import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import { loadCourse, loadRun, type Params } from '@/app/_server/load';
import { metricsCsv } from '@/lib/formats/write';

export async function GET(_: Request, { params }: { params: Params<'number' | 'file'> }) {
  const { course, file } = await params;
  const { report, derivedLabels } = await loadRun(params);
  if (!report || (file !== 'metrics.csv' && file !== 'metrics.json')) notFound();
  // The scores must not travel without what flatters them.
  const metrics = { ...report, labelsFromProposals: derivedLabels };
  return download(await loadCourse(course), file, file === 'metrics.csv' ? metricsCsv(metrics) : metrics);
}
