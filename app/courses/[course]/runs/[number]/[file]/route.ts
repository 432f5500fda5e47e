import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import { loadCourse, loadRun, type Params } from '@/app/_server/load';
import { metricsCsv } from '@/lib/formats/write';

export async function GET(_: Request, { params }: { params: Params<'number' | 'file'> }) {
  const { course, file } = await params;
  const { report } = await loadRun(params);
  if (!report || (file !== 'metrics.csv' && file !== 'metrics.json')) notFound();
  return download(await loadCourse(course), file, file === 'metrics.csv' ? metricsCsv(report) : report);
}
