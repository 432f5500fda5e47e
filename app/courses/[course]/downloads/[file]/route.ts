import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { shownRunStamp } from '@/app/_server/run-stamp';
import { attributedLabelsCsv, labelsCsv, misconceptionsCsv, questionsCsv } from '@/lib/formats/writers/write';
import { readFindings } from '@/lib/store/course/course-state';
import { listBlindLabels, listLabels } from '@/lib/store/labelling/attribution';
import { guidanceOf, libraryOf } from '@/lib/store/labelling/decisions';
import { shownClustersCsv } from '@/lib/views/labelling/clusters-csv';

export async function GET(_: Request, { params }: { params: Params<'file'> }) {
  const { course: courseId, file } = await params;
  const course = await loadCourse(courseId);
  const findings = await load(readFindings, courseId);
  const { bank, decisions } = findings;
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
  return download(course, file, shownClustersCsv(findings), await shownRunStamp(courseId));
}
