import { correctnessOf, rowsOf, type Dataset } from '@/lib/data/dataset';
import type { Bkt } from '@/lib/data/fit';
import type { ByQuestion } from '@/lib/data/responses';
import { questionsBySubject } from '@/lib/data/subjects';
import { fitBkt, knowledge, type Sequences } from './bkt';
import type { WarmStart } from './warm-start';

/** More responses than this no longer change a subject's four parameters. */
const FITTED_RESPONSES = 10_000;

export interface Mastery {
  /** Empty for the questions that have no subject. */
  subject: string;
  /** The probability that the student knows the subject now. */
  probability: number;
  correct: number;
  answered: number;
}

/** A BKT model per subject. Each is fitted on the whole course when first needed, unless the warm start has it. */
export class MasteryModels {
  private readonly bySubject: Map<string, number[]>;
  private readonly models = new Map<string, Bkt>();

  constructor(
    private readonly responses: ByQuestion,
    private readonly warmStart?: WarmStart,
  ) {
    this.bySubject = questionsBySubject(responses.data);
  }

  /** Their mastery of each subject that they have answered. */
  of(student: number): Mastery[] {
    const { data } = this.responses;
    const answers = new Map<string, number[]>();
    for (const row of rowsOf(data, student)) {
      const correct = correctnessOf(data, row);
      if (correct === undefined) continue;
      const { subjects } = data.questions[data.question[row]];
      for (const subject of subjects.length > 0 ? new Set(subjects) : [''])
        if (!answers.get(subject)?.push(correct)) answers.set(subject, [correct]);
    }
    return [...answers].map(([subject, correct]) => ({
      subject,
      probability: knowledge(this.modelOf(subject), correct)[correct.length - 1],
      correct: correct.filter(Boolean).length,
      answered: correct.length,
    }));
  }

  all(): [string, Bkt][] {
    return [...this.bySubject.keys()].map((subject) => [subject, this.modelOf(subject)]);
  }

  private modelOf(subject: string): Bkt {
    const { responses, models } = this;
    const questions = this.bySubject.get(subject) ?? [];
    const model =
      models.get(subject) ??
      this.warmStart?.subject(subject, questions) ??
      fitBkt(sequencesOf(responses.data, responses.ofAny(questions)));
    models.set(subject, model);
    return model;
  }
}

/** The answers of a sample of evenly spaced students. `rows` are in rising order. */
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
