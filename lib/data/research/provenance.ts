import { createHash } from 'node:crypto';
import { questionsOf, type Dataset } from '@/lib/data/dataset';
import manifest from '@/package.json';

/** What a result says of the data and the program that gave it. */
export function provenanceOf(data: Dataset) {
  return {
    data: {
      students: data.students.length,
      questions: questionsOf(data).length,
      responses: data.answer.length,
    },
    fingerprint: fingerprintOf(data),
    version: manifest.version,
  };
}

/** A hash of everything that a run reads, which leaves out the names of students and classes. */
function fingerprintOf({ questions, classOf, historyStart, question, answer }: Dataset): string {
  const hash = createHash('sha256');
  for (const { id, key, subjects, text, image, options } of questions) {
    hash.update(
      JSON.stringify([id, key, subjects, text, image, options.map(({ name, text }) => [name, text])]),
    );
  }
  for (const column of [classOf, historyStart, question, answer]) hash.update(column);
  return hash.digest('hex').slice(0, 16);
}
