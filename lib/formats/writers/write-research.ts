/** The files of evaluations, embeddings and compared clusterings. */
import { sum } from 'd3-array';
import { locate, type Bank, type Dataset } from '@/lib/data/dataset';
import { firstLabels, type Label } from '@/lib/data/guidance';
import { widthOf } from '@/lib/data/outcomes';
import type { ClusteringResult } from '@/lib/data/research/comparison';
import { FIGURES, type Evaluation, type HeldOutPredictions } from '@/lib/data/research/evaluation';
import { csvChunks, toCsv } from '@/lib/formats/tables/csv';
import { count } from '@/lib/formats/wording';

export function describeFallbacks({ folds, fallbacks }: Evaluation): string {
  const tested = sum(folds, ({ responses }) => responses);
  return `Of ${count(tested, 'test response')}, there was no answer to go on to the question for ${fallbacks.questions}, in its subjects for ${fallbacks.subjects} and by the student for ${fallbacks.students}.`;
}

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
 * A row per tested response and outcome. `outcomes` is the course as the task's outcomes, and `order` counts a
 * student's responses from 1.
 */
export function predictionsCsv(outcomes: Dataset, tested: readonly HeldOutPredictions[]) {
  const { historyStart, question, answer, questions } = outcomes;
  const width = widthOf(outcomes);
  const [partOf, slotOf] = [new Int8Array(answer.length).fill(-1), new Int32Array(answer.length)];
  tested.forEach(({ rows }, part) =>
    rows.forEach((row, slot) => ([partOf[row], slotOf[row]] = [part, slot])),
  );
  function* lines() {
    for (const student of outcomes.students.keys()) {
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

/** A row per clustering and figure. */
export function clusteringScoresCsv(clusterings: readonly ClusteringResult[]): string {
  const rows = clusterings.flatMap((each) =>
    (['clusters', 'ari', 'fowlkesMallows'] as const)
      .filter((name) => each[name] !== undefined)
      .map((name) => [each.method, each.k ?? '', each.seed, name, each[name]]),
  );
  return toCsv(['method', 'k', 'seed', 'metric', 'value'], rows);
}

/** A row per clustering and option that has a cluster or a label. */
export function clusteringsCsv(
  bank: Bank,
  clusterings: readonly (ClusteringResult & { groups: number[][] })[],
  labels: readonly Label[],
): Iterable<string> {
  const labelOf = firstLabels(labels);
  function* lines() {
    for (const { method, k, seed, groups } of clusterings) {
      const clusterOf = new Map(groups.flatMap((options, i) => options.map((option) => [option, i + 1])));
      for (const number of [...new Set([...clusterOf.keys(), ...labelOf.keys()])].sort((a, b) => a - b)) {
        const { question, option } = locate(bank, number);
        yield [method, k ?? '', seed, question.id, option.name, clusterOf.get(number), labelOf.get(number)];
      }
    }
  }
  return csvChunks(['method', 'k', 'seed', 'question', 'option', 'cluster', 'misconception'], lines());
}
