import { Readable } from 'node:stream';
import { makeZip } from 'client-zip';
import { after } from 'next/server';
import { currentActor } from '@/app/_server/actor';
import { fileName } from '@/app/_server/download';
import { namesHidden, refusalWhileHidden } from '@/app/_server/hidden-names';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { locate } from '@/lib/data/dataset';
import { DATABASE } from '@/lib/formats/archive/archive';
import { piecesOf, Spool } from '@/lib/formats/containers/bytes';
import { csvLine } from '@/lib/formats/tables/csv';
import { labelsCsv, misconceptionsCsv, questionsCsv, responsesCsv } from '@/lib/formats/writers/write';
import { timeSlicer } from '@/lib/runtime/time-slicing';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { exportCourse } from '@/lib/store/archive/export-course';
import { readPicture } from '@/lib/store/course/pictures';
import { listBlindLabels, listLabels } from '@/lib/store/labelling/attribution';
import { guidanceOf, libraryOf } from '@/lib/store/labelling/decisions';
import type { CourseView } from '@/lib/views/course-view';
import { shownClustersCsv } from '@/lib/views/labelling/clusters-csv';
import { studentsShowing } from '@/lib/views/teaching/students';

type Stored = Awaited<ReturnType<typeof exportCourse>>;

/** Streamed, since a course's responses can outgrow a string. */
export async function GET(_: Request, { params }: { params: Params }) {
  const { course: courseId } = await params;
  await load(authorize, courseId, 'administer');
  if (await namesHidden()) return refusalWhileHidden();
  const [actor, course, spool] = [await currentActor(), await loadCourse(courseId), new Spool()];
  after(() => spool.close());
  const stored = await load(exportCourse, courseId, spool);
  return new Response(makeZip(filesOf(actor, { course, ...stored.state }, stored)), {
    headers: {
      'Content-Type': 'application/zip',
      'Content-Disposition': `attachment; filename="${fileName(course, 'course.zip')}"`,
      'Cache-Control': 'no-store',
    },
  });
}

async function* filesOf(actor: Actor, view: CourseView, { data, tables, database }: Stored) {
  const { course, findings } = view;
  const { bank, decisions, pictures } = findings;
  const streamed = (chunks: Iterable<string | Buffer> | AsyncIterable<string>) =>
    Readable.from(withPauses(chunks), { objectMode: false });
  const imageOf = (question: number) => pictures.get(question) ?? bank.questions[question].image;

  const { name, simulated, createdAt } = course;
  yield {
    name: 'course.json',
    input: JSON.stringify({ name, simulated, createdAt, exportedAt: new Date() }, null, 2),
  };
  yield { name: DATABASE, input: streamed(piecesOf(database)) };
  yield { name: 'responses.csv', input: streamed(responsesCsv(data)) };
  const questions = bank.questions.map((question, q) => ({ ...question, image: imageOf(q) }));
  yield { name: 'questions.csv', input: questionsCsv({ questions }, { exact: true }) };
  yield { name: 'labels.csv', input: labelsCsv(bank, guidanceOf(decisions, 'named').labels) };
  yield { name: 'misconceptions.csv', input: misconceptionsCsv(libraryOf(decisions)) };
  for (const file of new Set(pictures.values())) {
    yield { name: `images/${file}`, input: (await readPicture(actor, course.id, file)).bytes };
  }

  yield { name: 'results/clusters.csv', input: shownClustersCsv(findings) };
  yield { name: 'results/diagnoses.csv', input: streamed(diagnoses(view, data.students)) };
  // Written as JSON: from a table, an import would read an expert's blind labels as the course's labels.
  const attributed = async (list: typeof listLabels) =>
    (await list(actor, course.id, findings)).map(({ option: number, misconception, source, by }) => {
      const { question, option } = locate(bank, number);
      return { question: question.id, option: option.name, misconception, source, by };
    });
  const labels = {
    'label-sources': await attributed(listLabels),
    'blind-labels': await attributed(listBlindLabels),
  };
  for (const [table, rows] of Object.entries({ ...tables, ...labels })) {
    yield { name: `records/${table}.json`, input: JSON.stringify(rows, null, 2) };
  }
}

/** Pauses between chunks. A fast connection takes each at once, which would starve other requests. */
async function* withPauses<Chunk>(chunks: Iterable<Chunk> | AsyncIterable<Chunk>) {
  const pause = timeSlicer();
  for await (const chunk of chunks) {
    yield chunk;
    await pause();
  }
}

async function* diagnoses(view: CourseView, names: string[]) {
  yield csvLine(['student', 'cluster', 'misconception', 'status', 'probability', 'picked', 'chances']);
  for (const cluster of view.findings.clusters) {
    for (const { student, band, probability, picked, chances } of await studentsShowing(view, cluster)) {
      yield csvLine([
        names[student],
        cluster.number,
        cluster.name ?? '',
        band,
        probability.toFixed(3),
        picked,
        chances,
      ]);
    }
  }
}
