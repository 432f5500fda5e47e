import { selectStudents, type Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { Spool } from '@/lib/formats/containers/bytes';
import { readCourse, readReference } from '@/lib/formats/read-course';
import { labelsCsv, questionsCsv, responsesCsv } from '@/lib/formats/writers/write';

/**
 * Saves the course as the files that a researcher downloads, and returns what reading them back gives. A comparison
 * works on that, so the command line gives the same figures from the same files.
 */
export async function researchCopy(
  course: { data: Dataset; pseudonyms: string[]; labels?: Label[] },
  save: (name: string, chunks: Iterable<string>) => Promise<void>,
): Promise<{ data: Dataset; labels: Label[] }> {
  const spool = new Spool();
  const keep = async (name: string, chunks: Iterable<string>) => {
    const start = spool.size;
    await save(name, spooled(chunks, spool));
    return { name, bytes: spool.part(start) };
  };
  try {
    const { data } = readCourse([
      await keep('questions.csv', [questionsCsv(course.data, { exact: true })]),
      ...(course.data.answer.length > 0
        ? [await keep('responses.csv', responsesCsv(disguised(course)))]
        : []),
    ]);
    if (!course.labels?.length) return { data, labels: [] };
    const labels = await keep('labels.csv', [labelsCsv(course.data, course.labels)]);
    return { data, labels: readReference(labels, data).labels };
  } finally {
    spool.close();
  }
}

/** Removes what could identify a student: their position in the register, class names and the times of answers. */
function disguised({ data, pseudonyms }: { data: Dataset; pseudonyms: string[] }): Dataset {
  const order = [...pseudonyms.keys()].sort((a, b) => (pseudonyms[a] < pseudonyms[b] ? -1 : 1));
  const classes = data.classes.map((_, i) => `class ${i + 1}`);
  return selectStudents({ ...data, students: pseudonyms, classes, time: undefined }, order);
}

function* spooled(chunks: Iterable<string>, spool: Spool): Generator<string> {
  for (const chunk of chunks) {
    spool.append(Buffer.from(chunk));
    yield chunk;
  }
}
