import { locate, questionsOf, rowsOf, timeOf } from '@/lib/data/dataset';
import { readCourseState } from '@/lib/store/course/course-state';
import { readCourseSummary } from '@/lib/store/course/courses';
import { readPicture } from '@/lib/store/course/pictures';
import { listBlindLabels, listLabels } from '@/lib/store/labelling/attribution';
import { listChanges } from '@/lib/store/labelling/changes/history';
import { readMerged } from '@/lib/store/teaching/merges';

/** All that an administrator's pages draw on, without any id that a copy would give anew. */
export async function pictureOf(admin, id) {
  const { data, identify, find, findings, notes, classes } = await readCourseState(admin, id);
  const { bank, decisions, clusters, pictures } = findings;
  const optionName = (number) => `${locate(bank, number).question.id} ${locate(bank, number).option.name}`;
  const named = (ties) =>
    ties.map(({ option, number, source }) => [optionName(option), number, source]).sort();
  const signed = (labels) =>
    labels.map(({ option, misconception, by }) => [optionName(option), misconception, by]);
  const students = [];
  for (const s of data.students.keys()) {
    const { id: studentId, label, className } = identify(s);
    students.push({
      label,
      className,
      answers: rowsOf(data, s).map((row) =>
        [data.question[row], data.answer[row], timeOf(data, row)].join(' '),
      ),
      merged: (await readMerged(admin, id, studentId)).map(({ name, pseudonym }) => [name, pseudonym]),
    });
  }
  const { questions, responses, simulated } = await readCourseSummary(admin, id);
  return {
    counts: { questions, responses, simulated },
    questions: questionsOf(bank).map((q) => ({
      ...bank.questions[q],
      image: pictures.get(q) ?? bank.questions[q].image,
    })),
    images: await Promise.all([...pictures.values()].map((file) => readPicture(admin, id, file))),
    students,
    classes: classes.map(({ name }) => name).sort(),
    verdicts: notes.verdicts
      .map(({ studentId, number, holds, answered }) => [find(studentId), number, holds, answered])
      .sort(),
    lessons: notes.lessons
      .map(({ number, time, studentIds }) => [number, time, studentIds.map(find).sort()])
      .sort(),
    library: [...decisions.entries.values()],
    labels: named(decisions.labels),
    rejections: named(decisions.rejections),
    unnameable: decisions.unnameable.map(optionName).sort(),
    authors: signed(await listLabels(admin, id, findings)),
    blind: signed(await listBlindLabels(admin, id, findings)),
    history: (await listChanges(admin, id)).map(({ version, summary, by, undoneBy }) => [
      version,
      summary,
      by,
      undoneBy,
    ]),
    clusters: clusters.map(({ number, name, status, members }) => [
      number,
      name,
      status,
      members.map(({ option }) => optionName(option)).sort(),
    ]),
  };
}
