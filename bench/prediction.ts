import path from 'node:path';
import type { Evaluation } from '@/lib/data/research/evaluation';
import { MODEL_NAMES, MODELS, type ModelName } from '@/lib/data/research/models';
import { misstep } from './command-line';
import type { Courses } from './courses';
import { percent, table } from './table';

const from = (...sources: string[]) => MODEL_NAMES.filter((name) => sources.includes(MODELS[name].source));

export function evaluated(files: string[], model: ModelName, ...options: string[]) {
  const { output, ...usage } = misstep('evaluate', ...files, '--model', model, '--json', ...options);
  return { ...(JSON.parse(output) as Evaluation), ...usage };
}

export function eediFiles(folder: string): string[] {
  return ['responses.csv', 'questions.csv'].map((name) => path.join(folder, 'eedi', name));
}

/** Five folds of each model, with default settings. */
export function prediction(_: Courses, folder: string): void {
  results(
    'eedi, options',
    from('baseline', 'paper').map((model) => () => evaluated(eediFiles(folder), model)),
  );
  const models = [...from('poster'), 'nrm', 'dkt', 'dkvmn', 'akt'] as const;
  const files = [path.join(folder, 'assist2009')];
  results(
    'assist2009, correctness',
    models.map((model) => () => evaluated(files, model, '--setup', 'kt', '--task', 'correctness')),
  );
}

function results(title: string, runs: (() => ReturnType<typeof evaluated>)[]): void {
  const scores = ['accuracy', 'macroF1', 'auc', 'logLoss', 'startLogLoss', 'calibrationError'] as const;
  const row = table(title, [
    'Model',
    'Setup',
    ...scores,
    'Seconds a fold',
    'Responses/s',
    'Padding',
    'Peak MB',
    'Warnings',
  ]);
  for (const run of runs) {
    const result = run();
    const { deviation, folds } = result;
    row(
      result.model,
      result.setup.toUpperCase(),
      ...scores.map(
        (name) => result[name] && `${result[name].toFixed(4)} ± ${deviation[name]?.toFixed(4) ?? ''}`,
      ),
      result.trainSeconds.toFixed(2),
      Math.round(result.responsesPerSecond),
      folds[0].training && percent(folds[0].training.padding),
      result.peakMb,
      result.warnings.length,
    );
  }
}
