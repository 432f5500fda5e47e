/** Shared by the models of the BKT comparison, which fit each subject on its own and treat all students alike. */
import type { Sequences } from '@/lib/analysis/diagnosis/bkt';
import type { Predict } from '@/lib/analysis/models/model';
import { NONE, type Dataset } from '@/lib/data/dataset';
import { outcomesOf } from '@/lib/data/outcomes';
import { questionsBySubject } from '@/lib/data/subjects';

/** For each step, the probability of a correct answer given the steps before it. */
export type SequenceModel = (sequences: Sequences) => ArrayLike<number>;

/**
 * Fits a tracer to each subject. One that training never answers gets that of all subjects together.
 * A response in several subjects is predicted in each before any sees its answer, and the mean is taken.
 */
export function bySubject(training: Dataset, fit: (sequences: Sequences) => SequenceModel): Predict {
  const known = sequencesBySubject(training, (correct) => correct >= 0);
  const tracers = known.map((each) => (each.correct.some((correct) => correct >= 0) ? fit(each) : undefined));
  const pooled = tracers.includes(undefined) ? fit(joined(known)) : undefined;

  return (context, rows) => {
    const slotOf = new Int32Array(context.answer.length).fill(NONE);
    rows.forEach((row, slot) => (slotOf[row] = slot));
    const [sums, counts] = [new Float64Array(rows.length), new Float64Array(rows.length)];
    sequencesBySubject(context, (_, row) => slotOf[row] >= 0).forEach((sequences, subject) => {
      const chances = (tracers[subject] ?? pooled)?.(sequences) ?? [];
      sequences.rows.forEach((row, step) => {
        if (slotOf[row] < 0) return;
        sums[slotOf[row]] += chances[step];
        counts[slotOf[row]] += 1;
      });
    });
    return wrongOrRight(sums.map((sum, slot) => sum / counts[slot]));
  };
}

/** Rows of predictions, from the chances of a correct answer. */
export function wrongOrRight(chances: ArrayLike<number>): Float32Array {
  return new Float32Array(2 * chances.length).map((_, i) => (i % 2 ? chances[i >> 1] : 1 - chances[i >> 1]));
}

/** Per subject, a sequence for each student who has a step that `matters`. */
export function sequencesBySubject(data: Dataset, matters: (correct: number, row: number) => boolean) {
  const { historyStart, question, answer } = outcomesOf(data, 'correctness');
  const subjectsOf = data.questions.map((): number[] => []);
  const subjects = [...questionsBySubject(data).values()].map((questions, subject) => {
    for (const q of questions) subjectsOf[q].push(subject);
    return { start: [] as number[], correct: [] as number[], rows: [] as number[], student: NONE };
  });
  for (let student = 0; student < data.students.length; student++) {
    const [from, to] = [historyStart[student], historyStart[student + 1]];
    if (!answer.subarray(from, to).some((correct, i) => matters(correct, from + i))) continue;
    for (let row = from; row < to; row++) {
      for (const subject of subjectsOf[question[row]]) {
        const sequences = subjects[subject];
        if (sequences.student !== student) sequences.start.push(sequences.rows.length);
        sequences.student = student;
        sequences.correct.push(answer[row]);
        sequences.rows.push(row);
      }
    }
  }
  return subjects.map(({ start, correct, rows }) => ({ start: [...start, rows.length], correct, rows }));
}

/** Calls `visit` with each step, and how many came before it in its sequence. */
export function forEachStep({ start }: Sequences, visit: (step: number, before: number) => void): void {
  for (let i = 1; i < start.length; i++) {
    for (let step = start[i - 1]; step < start[i]; step++) visit(step, step - start[i - 1]);
  }
}

/** The share correct, with half an answer added each way so that it is never 0 or 1. */
export function meanCorrect({ correct }: Pick<Sequences, 'correct'>): number {
  const count = (value: number) => correct.reduce((sum, each) => sum + Number(each === value), 0.5);
  return count(1) / (count(0) + count(1));
}

function joined(all: Sequences[]): Sequences {
  const whole: Sequences = { start: [0], correct: all.flatMap(({ correct }) => correct) };
  for (const { start } of all) {
    const offset = whole.start[whole.start.length - 1];
    for (const end of start.slice(1)) whole.start.push(offset + end);
  }
  return whole;
}
