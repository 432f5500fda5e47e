/** Cross-validation, as the command line and the worker both run it. */
import { sum } from 'd3-array';
import { logLoss } from '@/lib/analysis/metrics/predictions';
import { deviation, mean } from '@/lib/analysis/metrics/summaries';
import type { Progress } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { foldsOf } from '@/lib/data/folds';
import { InputError } from '@/lib/data/input-error';
import { answeredRows, outcomesOf } from '@/lib/data/outcomes';
import { Random } from '@/lib/data/random';
import {
  FIGURES,
  type Evaluation,
  type Fallbacks,
  type Figures,
  type FoldReport,
  type HeldOutPredictions,
  type Protocol,
  type Trial,
} from '@/lib/data/research/evaluation';
import { MODELS } from '@/lib/data/research/models';
import { provenanceOf } from '@/lib/data/research/provenance';
import { checkTrial } from '@/lib/data/research/trials';
import { requireDevice } from './device';
import { REGISTRY } from './registry';
import { fallbacksIn, Scorecard } from './scorecard';

export interface Watchers {
  onProgress?: (progress: Progress) => void;
  onFold?: (predictions: HeldOutPredictions) => unknown;
}

/** Models that share a seed and a setup share their folds, and a fold gives the same result alone as among all. */
export async function evaluate(
  data: Dataset,
  trial: Trial,
  settings: Protocol,
  { onProgress, onFold }: Watchers = {},
): Promise<Evaluation> {
  const { setup, task } = trial;
  const { folds: count, onlyFold, seed } = settings;
  checkTrial(data, trial, settings);
  await requireDevice(settings.device);
  const model = await REGISTRY[trial.model]();
  const random = new Random(seed);
  const splitOf = foldsOf(data, setup, count, random.fork());
  const planned = Array.from({ length: count }, (_, i) => ({ fold: i + 1, random: random.fork() })).filter(
    ({ fold }) => fold === (onlyFold ?? fold),
  );

  const scorecard = new Scorecard(outcomesOf(data, task), task);
  const [folds, warnings]: [FoldReport[], string[]] = [[], []];
  for (const { fold, random } of planned) {
    const split = splitOf(fold - 1);
    const { training, validation, test } = split;
    const [rows, ...others] = [test.truth, training, validation.truth].map((part) =>
      answeredRows(outcomesOf(part, task)),
    );
    if ([rows, ...others].some(({ length }) => length === 0)) {
      const what = setup === 'kt' ? 'students' : 'responses';
      throw new InputError(
        `There are too few ${what} to train, validate and test in each of ${count} folds.`,
      );
    }

    const stage = `${MODELS[trial.model].title}, fold ${fold} of ${count}`;
    const advance = (fraction: number, losses: Progress['losses']) =>
      onProgress?.({ stage, fraction: (folds.length + fraction) / planned.length, losses });
    advance(0, []);
    const begun = performance.now();
    const fit = await model({ setup, task, training, validation, settings, random, onProgress: advance });
    const trainSeconds = (performance.now() - begun) / 1000;

    const probabilities = await fit.predict(test.context, rows);
    const start = await fit.network?.start?.(test.context, rows);
    folds.push({
      fold,
      responses: rows.length,
      ...scorecard.add(rows, probabilities),
      startLogLoss: start && logLoss({ probabilities: start, outcomes: scorecard.outcomesAt(rows) }),
      trainSeconds,
      responsesPerSecond: fit.network?.responsesPerSecond ?? data.answer.length / trainSeconds,
      fallbacks: fallbacksIn(split, rows, trial),
      training: fit.network?.training,
    });
    warnings.push(...(fit.warnings ?? []).map((warning) => `Fold ${fold}: ${warning}`));
    await onFold?.({ fold, rows, probabilities, optionEmbeddings: fit.network?.optionEmbeddings });
  }

  const total = (name: keyof Fallbacks) => sum(folds, ({ fallbacks }) => fallbacks[name]);
  return {
    ...trial,
    ...(summarise(folds, mean) as Figures),
    deviation: folds.length > 1 ? summarise(folds, deviation) : {},
    fallbacks: { questions: total('questions'), subjects: total('subjects'), students: total('students') },
    warnings,
    settings,
    seed,
    ...provenanceOf(data),
    folds,
    calibration: scorecard.calibration.means,
    learningCurve: scorecard.learningCurve.means,
  };
}

function summarise(folds: FoldReport[], summary: (values: number[]) => number): Partial<Figures> {
  const entries = FIGURES.map((name) => [name, summary(folds.flatMap((fold) => fold[name] ?? []))] as const);
  return Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
}
