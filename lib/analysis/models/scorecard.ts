import { Bins } from '@/lib/analysis/metrics/bins';
import { accuracy, auc, likeliest, logLoss, macroF1 } from '@/lib/analysis/metrics/predictions';
import { correctnessOf, NONE, rowsOf, type Dataset } from '@/lib/data/dataset';
import type { Split } from '@/lib/data/folds';
import { ownersOf } from '@/lib/data/groups';
import { outcomesOf, seenIn, widthOf } from '@/lib/data/outcomes';
import type { Fallbacks, PredictionScores, Trial } from '@/lib/data/research/evaluation';
import { narrowestSubjects, questionsBySubject } from '@/lib/data/subjects';

/** Few students meet more of one subject's questions than this. */
const CURVE_LENGTH = 20;

/** Scores each fold's predictions, and gathers the curves over all folds. */
export class Scorecard {
  readonly calibration = new Bins();
  readonly learningCurve = new Bins(CURVE_LENGTH);
  private readonly practice: Uint8Array;

  constructor(
    /** The whole course, as the task's outcomes. */
    private readonly truth: Dataset,
    private readonly task: Trial['task'],
  ) {
    this.practice = practiceOf(truth);
  }

  outcomesAt(rows: Int32Array): Int8Array {
    return Int8Array.from(rows, (row) => this.truth.answer[row]);
  }

  add(rows: Int32Array, probabilities: Float32Array): PredictionScores {
    const { truth, task } = this;
    const predictions = { probabilities, outcomes: this.outcomesAt(rows) };
    const [guesses, width, bins] = [likeliest(predictions), widthOf(truth), new Bins()];
    const chances: [wrong: number[], right: number[]] = [[], []];
    rows.forEach((row, i) => {
      const forecast = task === 'option' ? guesses[i] : 1;
      for (const each of [bins, this.calibration])
        each.add(probabilities[i * width + forecast], truth.answer[row] === forecast);
      const correct = correctnessOf(truth, row);
      if (correct === undefined) return;
      const chance = probabilities[i * width + truth.questions[truth.question[row]].key];
      chances[correct].push(chance);
      this.learningCurve.add(chance, correct === 1, this.practice[row]);
    });
    const pairs = (positions: Int8Array) =>
      rows.map((row, i) => truth.optionStart[truth.question[row]] + positions[i]);
    return {
      accuracy: accuracy(guesses, predictions.outcomes),
      logLoss: logLoss(predictions),
      macroF1:
        task === 'option'
          ? macroF1(pairs(guesses), pairs(predictions.outcomes), truth.questionOf.length)
          : undefined,
      auc: auc(Float32Array.from(chances[1]), Float32Array.from(chances[0])),
      calibrationError: bins.calibrationError,
    };
  }
}

export function fallbacksIn({ training, test }: Split, rows: Int32Array, { setup, task }: Trial): Fallbacks {
  const trained = seenIn(outcomesOf(training, task)).questions;
  const inKnownSubject = new Uint8Array(trained.length);
  for (const questions of questionsBySubject(training).values()) {
    if (questions.some((q) => trained[q])) for (const q of questions) inKnownSubject[q] = 1;
  }
  const { answer, question, historyStart, students } = outcomesOf(test.context, task);
  const firstAnswer = Int32Array.from(students, (_, student) =>
    answer.subarray(historyStart[student], historyStart[student + 1]).findIndex((outcome) => outcome >= 0),
  );
  const studentOf = ownersOf(historyStart);
  const isStranger = (row: number) => {
    const first = firstAnswer[studentOf[row]];
    return first === NONE || (setup === 'kt' && row <= historyStart[studentOf[row]] + first);
  };
  const count = (test: (row: number) => boolean) => rows.reduce((sum, row) => sum + Number(test(row)), 0);
  return {
    questions: count((row) => !trained[question[row]]),
    subjects: count((row) => !inKnownSubject[question[row]]),
    students: count(isStranger),
  };
}

/** Per response, how many questions of its narrowest subject the student met before, up to the curve's length. */
function practiceOf(data: Dataset): Uint8Array {
  const subjectOf = narrowestSubjects(data);
  const practice = new Uint8Array(data.answer.length);
  for (const student of data.students.keys()) {
    const met = new Map<number, number>();
    for (const row of rowsOf(data, student)) {
      const subject = subjectOf[data.question[row]];
      practice[row] = met.get(subject) ?? 0;
      met.set(subject, Math.min(CURVE_LENGTH, practice[row] + 1));
    }
  }
  return practice;
}
