import { evaluate } from '@/lib/analysis/models/evaluate';
import type { Replies } from '@/lib/data/import-prompts';
import { InputError } from '@/lib/data/input-error';
import { outcomesOf } from '@/lib/data/outcomes';
import {
  FIGURE_DIGITS,
  FIGURE_TITLES,
  FIGURES,
  type Evaluation,
  type HeldOutPredictions,
  type Protocol,
  type Trial,
} from '@/lib/data/research/evaluation';
import { MODELS } from '@/lib/data/research/models';
import { usualTrial } from '@/lib/data/research/trials';
import { count } from '@/lib/formats/wording';
import {
  describeFallbacks,
  embeddingsCsv,
  evaluationsCsv,
  predictionsCsv,
} from '@/lib/formats/writers/write-research';
import { OutputFolder } from './files';
import { readInputs } from './inputs';
import { ProgressLine, showNotices } from './terminal';

export interface EvaluateOptions extends Protocol, Pick<Trial, 'model'>, Partial<Omit<Trial, 'model'>> {
  json?: boolean;
  out?: string;
  answer?: Replies;
}

const FILES = ['evaluation.json', 'folds.csv', 'predictions.csv', 'embeddings.csv'] as const;

export async function evaluateFiles(files: string[], options: EvaluateOptions) {
  const { model, setup, task, json, out, answer, ...protocol } = options;
  const { data } = await readInputs(files, answer);
  const usual = usualTrial(data, model);
  const trial = { model, setup: setup ?? usual.setup, task: task ?? usual.task };
  const folder = out === undefined ? undefined : new OutputFolder(out, FILES);
  const replaced = files.find((file) => folder?.wouldReplace(file));
  if (replaced) throw new InputError(`The results would replace ${replaced}. Choose another folder.`);

  const tested: HeldOutPredictions[] = [];
  const progress = new ProgressLine();
  const evaluation = await evaluate(data, trial, protocol, {
    onProgress: ({ stage, fraction }) => progress.show(stage, fraction),
    onFold: folder && ((predictions) => tested.push(predictions)),
  }).finally(() => progress.clear());
  showNotices(evaluation.warnings);

  const record = `${JSON.stringify(evaluation, null, 2)}\n`;
  if (folder) {
    const outcomes = outcomesOf(data, trial.task);
    folder.append('evaluation.json', record);
    folder.append('folds.csv', evaluationsCsv([evaluation]));
    folder.append('predictions.csv', predictionsCsv(outcomes, tested));
    // An earlier model's file would otherwise stay, as if it were this one's.
    if (tested[0].optionEmbeddings || folder.has('embeddings.csv'))
      folder.append('embeddings.csv', embeddingsCsv(outcomes, tested[0].optionEmbeddings ?? []));
    folder.finish();
  }
  process.stdout.write(json ? record : summary(evaluation));
}

function summary(evaluation: Evaluation): string {
  const { model, setup, task, folds, settings, deviation } = evaluation;
  const over = settings.onlyFold
    ? `fold ${settings.onlyFold} of ${settings.folds}`
    : count(folds.length, 'fold');
  const figures = FIGURES.flatMap((name) => {
    const digits = FIGURE_DIGITS[name] ?? 4;
    const [mean, spread] = [evaluation[name]?.toFixed(digits), deviation[name]?.toFixed(digits)];
    return mean ? `${FIGURE_TITLES[name].padEnd(24)}${mean.padStart(10)}${spread ? ` ± ${spread}` : ''}` : [];
  });
  const engine = folds[0].training?.engine;
  return [
    `${MODELS[model].title}, predicting ${task === 'option' ? 'options' : task} in the ${setup.toUpperCase()} setup, ${over}`,
    '',
    ...figures,
    '',
    describeFallbacks(evaluation),
    ...(engine ? [`Trained by ${engine}.`] : []),
    '',
  ].join('\n');
}
