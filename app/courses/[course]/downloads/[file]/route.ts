import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { listBlindLabels, listLabels } from '@/lib/db/attribution';
import { guidanceOf, libraryOf } from '@/lib/db/decisions';
import { readFindings } from '@/lib/db/findings';
import {
  attributedLabelsCsv,
  clustersCsv,
  labelsCsv,
  misconceptionsCsv,
  questionsCsv,
} from '@/lib/formats/write';

export async function GET(_: Request, { params }: { params: Params<'file'> }) {
  const { course: courseId, file } = await params;
  const course = await loadCourse(courseId);
  const findings = await load(readFindings, courseId);
  const { bank, clusters, decisions } = findings;
  const { labels } = guidanceOf(decisions, 'named');

  if (file === 'labels.csv') return download(course, file, labelsCsv(bank, labels));
  if (file === 'questions.csv') return download(course, file, questionsCsv(bank));
  if (file === 'misconceptions.csv') return download(course, file, misconceptionsCsv(libraryOf(decisions)));
  if (file === 'label-sources.csv' || file === 'blind-labels.csv') {
    const attributed = await load(
      file === 'blind-labels.csv' ? listBlindLabels : listLabels,
      courseId,
      findings,
    );
    return download(course, file, attributedLabelsCsv(bank, attributed));
  }
  if (file !== 'clusters.csv') notFound();
  const shown = clusters.map(({ number, name, status, members }) => ({
    misconception: name ?? `cluster ${number}`,
    status: status === 'untested' ? 'suggested' : status,
    // NaN is written as an empty cell.
    members: members.map(({ option, confidence = NaN }) => ({ option, confidence })),
  }));
  return download(course, file, clustersCsv(bank, shown, labels));
}
