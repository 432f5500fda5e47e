/** The files of evaluations and embeddings. */
import { locate, type Bank, type Dataset } from '@/lib/data/dataset';
import { FIGURES, type Evaluation, type HeldOutPredictions } from '@/lib/data/evaluation';
import { widthOf } from '@/lib/data/outcomes';
import { csvChunks, toCsv } from './csv';

/** A row per model, fold and figure. */
export function evaluationsCsv(evaluations: readonly Evaluation[]): string {
  const rows = evaluations.flatMap(({ model, setup, task, folds }) =>
    folds.flatMap((fold) =>
      FIGURES.filter((name) => fold[name] !== undefined).map((name) => [
        model,
        setup,
        task,
        fold.fold,
        name,
        fold[name],
      ]),
    ),
  );
  return toCsv(['model', 'setup', 'task', 'fold', 'metric', 'value'], rows);
}

/**
 * A row per tested response and outcome, for the given `students` in turn. `outcomes` is the course as the
 * task's outcomes, and `order` counts a student's responses from 1.
 */
export function predictionsCsv(
  outcomes: Dataset,
  tested: readonly HeldOutPredictions[],
  students = [...outcomes.students.keys()],
) {
  const { historyStart, question, answer, questions } = outcomes;
  const width = widthOf(outcomes);
  const [partOf, slotOf] = [new Int8Array(answer.length).fill(-1), new Int32Array(answer.length)];
  tested.forEach(({ rows }, part) =>
    rows.forEach((row, slot) => ([partOf[row], slotOf[row]] = [part, slot])),
  );
  function* lines() {
    for (const student of students) {
      for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
        if (partOf[row] < 0) continue;
        const [{ fold, probabilities }, { id, options }] = [tested[partOf[row]], questions[question[row]]];
        const response = [fold, outcomes.students[student], row - historyStart[student] + 1, id];
        for (const [position, { name }] of options.entries()) {
          const probability = Number(probabilities[slotOf[row] * width + position].toPrecision(6));
          yield [...response, name, Number(position === answer[row]), probability];
        }
      }
    }
  }
  return csvChunks(['fold', 'student', 'order', 'question', 'outcome', 'observed', 'probability'], lines());
}

/** A row per option. */
export function embeddingsCsv(bank: Bank, embeddings: readonly Float32Array[]): Iterable<string> {
  function* lines() {
    for (const [number, values] of embeddings.entries()) {
      const { question, option } = locate(bank, number);
      yield [question.id, option.name, ...Array.from(values, (value) => Number(value.toPrecision(6)))];
    }
  }
  return csvChunks(
    ['question', 'option', ...Array.from(embeddings[0] ?? [], (_, i) => `e${i + 1}`)],
    lines(),
  );
}
