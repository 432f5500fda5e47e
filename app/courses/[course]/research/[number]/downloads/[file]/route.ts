import { notFound } from 'next/navigation';
import { currentActor } from '@/app/_server/actor';
import { attachment, download, stampFor } from '@/app/_server/download';
import type { Params } from '@/app/_server/load';
import { loadComparison } from '@/app/courses/[course]/research/[number]/load';
import { comparisonStamp } from '@/app/courses/[course]/research/describe';
import { comparisonFile } from '@/lib/db/comparisons';
import { latexOf, resultTables } from '@/lib/formats/result-tables';
import { clusteringScoresCsv, evaluationsCsv } from '@/lib/formats/write-research';

export async function GET(_: Request, { params }: { params: Params<'number' | 'file'> }) {
  const { file } = await params;
  const { course, run } = await loadComparison(params);
  const { settings, report, derivedLabels } = run;
  if (!report) notFound();
  const ofModels = settings.of === 'models';
  const stamp = comparisonStamp(settings, report);
  // The scores of a clustering must not travel without what flatters them.
  const flattered = ofModels ? {} : { labelsFromProposals: derivedLabels };

  if (run.files.includes(file)) {
    return download(course, file, comparisonFile(await currentActor(), course.id, run.number, file), stamp);
  }
  if (file === 'results.json') return download(course, file, { settings, ...flattered, ...report });
  if (file === 'results.csv') {
    if (ofModels) return download(course, file, evaluationsCsv(report.evaluations), stamp);
    const csv = clusteringScoresCsv(report.clusterings);
    return download(course, file, csv, { ...stamp, labels_from_proposals: derivedLabels });
  }
  if (file !== 'results.tex' || !ofModels) notFound();
  const latex = latexOf(resultTables(report.evaluations), stampFor(course, stamp));
  return attachment(course, file, 'application/x-tex', latex);
}
