// PO-BiDKT against a PyTorch script, side by side. PYTORCH_BASELINE is the command that starts that script, which
// takes a folder, --epochs and --bucket, and prints JSON.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import type { Courses } from './courses';
import { eediFiles, evaluated } from './prediction';
import { table } from './table';

interface Baseline {
  logLoss: number;
  accuracy: number;
  secondsToBest: number;
  responsesPerSecond: number;
}

export function pytorch(_: Courses, folder: string): void {
  const [python, ...script] = process.env.PYTORCH_BASELINE?.split(' ') ?? [];
  if (!python) {
    console.log('\nPyTorch is left out, since PYTORCH_BASELINE is not set.');
    return;
  }
  const row = table('PO-BiDKT on eedi, split 60/20/20', [
    'Run',
    'Responses/s',
    'Seconds',
    'Log-loss',
    'Accuracy',
  ]);
  const theirs = (name: string, ...options: string[]) => {
    const output = execFileSync(python, [...script, path.join(folder, 'eedi'), ...options], {
      encoding: 'utf8',
    });
    const { responsesPerSecond, secondsToBest, logLoss, accuracy } = JSON.parse(output) as Baseline;
    row(name, Math.round(responsesPerSecond), secondsToBest.toFixed(1), logLoss, accuracy);
  };
  const ours = (name: string, model: 'po-bidkt' | 'nrm', ...options: string[]) => {
    const result = evaluated(eediFiles(folder), model, ...options);
    row(
      name,
      Math.round(result.responsesPerSecond),
      result.trainSeconds.toFixed(1),
      result.logLoss,
      result.accuracy,
    );
  };
  const paperSize = ['--hidden', '256', '--dim', '32', '--epochs', '2', '--only-fold', '1'];
  theirs('PyTorch, 2 epochs', '--epochs', '2');
  ours('Misstep at that size, 2 epochs', 'po-bidkt', ...paperSize);
  theirs('PyTorch with --bucket, to its best epoch', '--bucket');
  ours('Misstep at that size again', 'po-bidkt', ...paperSize);
  ours('Misstep, default settings, mean of five folds', 'po-bidkt');
  ours('The nominal response model, likewise', 'nrm');
}
