import { correctnessOf, type Dataset } from '@/lib/data/dataset';
import { Groups } from '@/lib/data/groups';
import { questionsBySubject } from '@/lib/data/subjects';
import { fitBkt, knowledge, type Bkt, type Sequences } from './bkt';

/** More responses than this no longer change a subject's four parameters. */
const FITTED_RESPONSES = 10_000;

export interface Mastery {
  /** Empty for the questions that have no subject. */
  subject: string;
  /** That the student knows the subject now. */
  probability: number;
  correct: number;
  answered: number;
}

/** Gives a student's mastery of each subject that they have answered. A subject is fitted on the whole course when first needed. */
export function createMastery(data: Dataset): (student: number) => Mastery[] {
  const rowsOf = new Groups(data.question, data.questions.length);
  const bySubject = questionsBySubject(data);
  const models = new Map<string, Bkt>();

  const modelOf = (subject: string) => {
    const rows = () =>
      Int32Array.from((bySubject.get(subject) ?? []).flatMap((q) => [...rowsOf.of(q)])).sort();
    const model = models.get(subject) ?? fitBkt(sequencesOf(data, rows()));
    models.set(subject, model);
    return model;
  };

  return (student) => {
    const answers = new Map<string, number[]>();
    for (let row = data.historyStart[student]; row < data.historyStart[student + 1]; row++) {
      const correct = correctnessOf(data, row);
      if (correct === undefined) continue;
      const { subjects } = data.questions[data.question[row]];
      for (const subject of subjects.length > 0 ? new Set(subjects) : [''])
        answers.set(subject, [...(answers.get(subject) ?? []), correct]);
    }
    return [...answers].map(([subject, correct]) => ({
      subject,
      probability: knowledge(modelOf(subject), correct)[correct.length - 1],
      correct: correct.filter(Boolean).length,
      answered: correct.length,
    }));
  };
}

/** Of evenly spaced students. `rows` are in rising order. */
function sequencesOf(data: Dataset, rows: Int32Array): Sequences {
  const every = Math.ceil(rows.length / FITTED_RESPONSES);
  const sequences: Sequences = { start: [], correct: [] };
  let [student, latest, met] = [0, -1, 0];
  for (const row of rows) {
    const correct = correctnessOf(data, row);
    if (correct === undefined) continue;
    while (data.historyStart[student + 1] <= row) student++;
    if (student !== latest && met++ % every === 0) sequences.start.push(sequences.correct.length);
    latest = student;
    if ((met - 1) % every === 0) sequences.correct.push(correct);
  }
  sequences.start.push(sequences.correct.length);
  return sequences;
}
