/** The commands that give a comparison's figures again, from the files that it offers. */
import type { Settings } from '@/lib/data/analysis';
import type { Evaluation } from '@/lib/data/research/evaluation';

type Options = Record<string, string | number | undefined>;

export function evaluateCommand({ model, setup, task, settings }: Evaluation, files: string[]): string {
  const { folds, onlyFold, seed, preset, hidden, dim, epochs, device } = settings;
  const options = {
    model,
    setup,
    task,
    folds,
    'only-fold': onlyFold,
    seed,
    preset,
    hidden,
    dim,
    epochs,
    device,
  };
  return command('evaluate', files, options);
}

export function analyzeCommand({ method, seed, k, subject }: Settings, files: string[]): string {
  const labels = files.find((name) => name.endsWith('labels.csv'));
  const inputs = files.filter((name) => name !== labels);
  return command('analyze', inputs, { 'score-against': labels, method, seed, k, subject, out: 'results' });
}

function command(name: string, files: string[], options: Options): string {
  const words = Object.entries(options).flatMap(([option, value]) =>
    value === undefined ? [] : [`--${option}`, shellWord(String(value))],
  );
  return ['misstep', name, ...files, ...words].join(' ');
}

/** Quotes a text for a POSIX shell, so that nothing in it is run. */
export function shellWord(text: string): string {
  return /^[\w.-]*$/.test(text) ? text : `'${text.replace(/\p{Cc}/gu, ' ').replaceAll("'", "'\\''")}'`;
}
