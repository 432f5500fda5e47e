import { readCourse } from '@/lib/formats/read-course';
import { readResponses } from '@/lib/store/course/course-state';
import { importUpload } from '@/lib/store/imports/imports';
import { admin } from './fixture';

export function importAs(actor, courseId, texts, replies = {}) {
  const files = texts.map((text, i) => ({ name: `file-${i}.csv`, bytes: Buffer.from(text) }));
  return importUpload(actor, courseId, (known, context) => readCourse(files, known, context), replies);
}

/** The answers of each student whom the actor sees, by the name that they see. */
export async function histories(courseId, actor = admin) {
  const { data, identify } = await readResponses(actor, courseId);
  const answers = [...data.answer].map((answer, row) => {
    const question = data.questions[data.question[row]];
    return question.id + (question.options[answer]?.name ?? '-');
  });
  return Object.fromEntries(
    [...data.students.keys()]
      .filter(identify)
      .map((s) => [
        identify(s).label,
        answers.slice(data.historyStart[s], data.historyStart[s + 1]).join(' '),
      ]),
  );
}
