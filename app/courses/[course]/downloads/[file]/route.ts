import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { guidanceOf } from '@/lib/db/decisions';
import { readFindings } from '@/lib/db/findings';
import { clustersCsv, labelsCsv } from '@/lib/formats/write';

export async function GET(_: Request, { params }: { params: Params<'file'> }) {
  const { course: courseId, file } = await params;
  const course = await loadCourse(courseId);
  const { bank, clusters, decisions } = await load(readFindings, courseId);
  const { labels } = guidanceOf(decisions, 'named');

  if (file === 'labels.csv') return download(course, file, labelsCsv(bank, labels));
  if (file !== 'clusters.csv') notFound();
  const shown = clusters.map(({ number, name, status, members }) => ({
    misconception: name ?? `cluster ${number}`,
    status: status === 'untested' ? 'suggested' : status,
    // NaN is written as an empty cell.
    members: members.map(({ option, confidence = NaN }) => ({ option, confidence })),
  }));
  return download(course, file, clustersCsv(bank, shown, labels));
}
