import { notFound } from 'next/navigation';
import { currentActor } from '@/app/_server/actor';
import { attachment, download, stampFor } from '@/app/_server/download';
import type { Params } from '@/app/_server/load';
import { filesOf, joined } from '@/app/courses/[course]/research/[number]/files';
import { loadComparison } from '@/app/courses/[course]/research/[number]/load';
import { comparisonStamp, describeShortfall } from '@/app/courses/[course]/research/describe';
import { shortfallOf } from '@/lib/data/research/comparison';
import { latexOf, resultTables } from '@/lib/formats/writers/result-tables';
import { clusteringScoresCsv, evaluationsCsv } from '@/lib/formats/writers/write-research';

export async function GET(_: Request, { params }: { params: Params<'number' | 'file'> }) {
  const { file } = await params;
  const { course, run } = await loadComparison(params);
  const { settings, report, derivedLabels } = run;
  if (!report) notFound();
  const ofModels = settings.of === 'models';
  const stamp = comparisonStamp(settings, report);
  // Labels accepted from Misstep's own proposals inflate the scores, so their count goes in the file too.
  const flattered = ofModels ? {} : { labelsFromProposals: derivedLabels };

  const parts = filesOf(run).get(file);
  if (parts) return download(course, file, joined(await currentActor(), course.id, run, parts), stamp);
  const partial = shortfallOf(settings, report);
  if (file === 'results.json') return download(course, file, { partial, settings, ...flattered, ...report });
  if (file === 'results.csv') {
    if (ofModels) return download(course, file, evaluationsCsv(report.evaluations), stamp);
    const csv = clusteringScoresCsv(report.clusterings);
    return download(course, file, csv, { ...stamp, labels_from_proposals: derivedLabels });
  }
  if (file !== 'results.tex' || !ofModels) notFound();
  const latex = latexOf(
    resultTables(report.evaluations),
    stampFor(course, stamp),
    partial && describeShortfall(partial),
  );
  return attachment(course, file, 'application/x-tex', latex);
}
