import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import { load, loadCourse, loadRun, type Params } from '@/app/_server/load';
import { analysisStamp } from '@/app/_server/run-stamp';
import { clustersCsv, metricsCsv } from '@/lib/formats/writers/write';
import { readExperiment } from '@/lib/store/runs/experiments';

export async function GET(_: Request, { params }: { params: Params<'number' | 'file'> }) {
  const { course, file } = await params;
  const { number, report, derivedLabels } = await loadRun(params);
  if (!report) notFound();
  if (file === 'clusters.csv') {
    const { bank, clusters } = await load(readExperiment, course, number);
    return download(await loadCourse(course), file, clustersCsv(bank, clusters, []), analysisStamp(report));
  }
  if (file !== 'metrics.csv' && file !== 'metrics.json') notFound();
  // Labels accepted from Misstep's own proposals inflate the scores, so their count goes in the file too.
  const metrics = { ...report, labelsFromProposals: derivedLabels };
  return download(await loadCourse(course), file, file === 'metrics.csv' ? metricsCsv(metrics) : metrics);
}
