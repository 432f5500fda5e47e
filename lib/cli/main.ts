import { spawnSync } from 'node:child_process';
import path from 'node:path';
import nextEnv from '@next/env';
import { Command, Option } from 'commander';
import { WORLD_SETTINGS, WORLDS } from '@/lib/analysis/simulator/poster-worlds';
import { optionName, SETTINGS } from '@/lib/analysis/simulator/settings';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { DEFAULT_PROTOCOL, RANGES } from '@/lib/data/research/evaluation';
import { MODEL_NAMES } from '@/lib/data/research/models';
import { programFolder } from '@/lib/store/db/installation';
import { explained } from '@/lib/store/db/storage-error';
import manifest from '@/package.json';
import type { AnalyzeFlags } from './analyze';
import type { EvaluateOptions } from './evaluate';
import type { InspectOptions } from './inspect';
import { answerOption, deviceOption, numberOf, onePath, seedOption, wholeNumber } from './options';
import type { SimulateOptions } from './simulate';
import type { StartOptions } from './start';

// Next would read `.env` anyway, but only after the database has been chosen and migrated.
nextEnv.loadEnvConfig(programFolder());

// Each command loads its own code when it runs, so that none waits for another's libraries.
const program = new Command('misstep')
  .description(
    "Finds the errors that recur in students' multiple-choice answers. With no command, starts the dashboard.",
  )
  .version(manifest.version)
  .enablePositionalOptions()
  // So that a mistyped command is named as the fault, rather than the options after it.
  .passThroughOptions()
  .helpCommand(true)
  .option('--port <number>', "the dashboard's port", wholeNumber(0, 65_535))
  .option('--host <address>', 'the address that it listens on (default: 127.0.0.1)', onePath)
  .option('--no-worker', 'leave runs to "misstep worker" processes')
  .allowExcessArguments()
  .action(async (options: StartOptions) => {
    const [unknown] = program.args;
    if (unknown) throw new InputError(`There is no command "${unknown}". "misstep --help" lists them.`);
    requireSqlite();
    await (await import('./start')).startDashboard(options);
  });

program
  .command('inspect')
  .description('show what is read from files')
  .argument('<file...>', 'responses, questions and labels: files, folders or archives, in any order')
  .addOption(answerOption())
  .option('--responses', 'print the responses as responses.csv')
  .action(async (files: string[], options: InspectOptions) =>
    (await import('./inspect')).inspect(files, options),
  );

program
  .command('analyze')
  .description('find the errors in a course, and who shows them')
  .argument('<file...>', 'responses, questions and labels: files, folders or archives, in any order')
  .addOption(answerOption())
  .requiredOption('--out <dir>', 'the folder for the results', onePath)
  .option('--labels <file>', 'labels that guide the analysis', onePath)
  .option('--score-against <file>', 'labels that only score it', onePath)
  .addOption(seedOption())
  .addOption(
    new Option('--method <name>', '"paper" is the Option Tracing paper\'s recipe, unchanged')
      .choices(['default', 'paper'])
      .default(DEFAULT_SETTINGS.method),
  )
  .option('--k <number>', 'fix the number of clusters', wholeNumber(1, 1_000_000))
  .option('--subject <name>', "cluster only this subject's options")
  .addOption(deviceOption())
  .action(async (files: string[], options: AnalyzeFlags) =>
    (await import('./analyze')).analyzeFiles(files, options),
  );

program
  .command('evaluate')
  .description("cross-validate a model's predictions")
  .argument('<file...>', 'responses and questions: files, folders or archives, in any order')
  .addOption(answerOption())
  .addOption(new Option('--model <name>', 'the model').choices(MODEL_NAMES).makeOptionMandatory())
  .addOption(
    new Option('--setup <name>', "cf holds out responses, kt students (default: the model's own)").choices([
      'cf',
      'kt',
    ]),
  )
  .addOption(
    new Option('--task <name>', 'what to predict (default: option, where the model and data allow)').choices([
      'option',
      'correctness',
    ]),
  )
  .option('--folds <number>', 'how many folds', wholeNumber(...RANGES.folds), DEFAULT_PROTOCOL.folds)
  .option('--only-fold <number>', 'run just this one, counting from 1', wholeNumber(1, RANGES.folds[1]))
  .addOption(seedOption())
  .addOption(
    new Option('--preset <name>', "the paper's sizes and schedule, with no warm start").choices(['paper']),
  )
  .option('--hidden <number>', "the size of a network's state", wholeNumber(...RANGES.hidden))
  .option('--dim <number>', 'the size of its embeddings', wholeNumber(...RANGES.dim))
  .option('--epochs <number>', 'the most epochs that it trains for', wholeNumber(...RANGES.epochs))
  .addOption(deviceOption())
  .option('--json', 'print one JSON object')
  .option('--out <dir>', 'also write the scores, held-out predictions and embeddings there', onePath)
  .action(async (files: string[], options: EvaluateOptions) =>
    (await import('./evaluate')).evaluateFiles(files, options),
  );

const simulate = program
  .command('simulate')
  .description('write a simulated course with known errors')
  .allowExcessArguments(false)
  .requiredOption('--out <dir>', 'the folder for the files', onePath)
  .addOption(new Option('--demo', "write the dashboard's demo course").conflicts(Object.keys(SETTINGS)))
  .addOption(
    new Option(
      '--world <name>',
      'right and wrong only, as in the BKT comparison (500 students, 10 subjects, 200 questions)',
    )
      .choices(WORLDS)
      .conflicts(['demo', ...Object.keys(SETTINGS).filter((setting) => !(setting in WORLD_SETTINGS))]),
  )
  .action(async (options: SimulateOptions) => (await import('./simulate')).simulateToFiles(options));
for (const [setting, { about, usual }] of Object.entries(SETTINGS)) {
  simulate.option(`${optionName(setting)} <number>`, `${about} (default: ${usual})`, numberOf);
}

program
  .command('worker')
  .description('take runs from the PostgreSQL database in DATABASE_URL')
  .allowExcessArguments(false)
  .action(async () => (await import('./start-worker')).startWorker());

program
  .command('backup')
  .hook('preAction', requireSqlite)
  .description('write all data to one file, also while the dashboard runs')
  .argument('[path]', 'a new file, or a folder (default: "backups" in the data folder)', onePath)
  .allowExcessArguments(false)
  .action(async (to?: string) => (await import('./upkeep')).backUpTo(to));

program
  .command('restore')
  .hook('preAction', requireSqlite)
  .description('take every course back to a backup, after backing up the present ones')
  .argument('<file>', 'a backup', onePath)
  .option(
    '--course <name>',
    'restore only this course, also while the dashboard runs; may be repeated',
    (name, earlier?: string[]) => [...(earlier ?? []), name],
  )
  .allowExcessArguments(false)
  .action(async (file: string, options: { course?: string[] }) =>
    (await import('./upkeep')).restoreFrom(file, options),
  );

program
  .command('reset-password')
  .hook('preAction', requireSqlite)
  .description("print a link that sets an account's password")
  .argument('<email>', "the account's address")
  .allowExcessArguments(false)
  .action(async (email: string) => (await import('./upkeep')).resetPassword(email));

/** Needed on PostgreSQL too, since backups and the data folder's lock are SQLite files. */
function requireSqlite(): void {
  const check = [path.join(programFolder(), 'bin', 'build.js'), 'sqlite'];
  if (spawnSync(process.execPath, check, { stdio: 'inherit' }).status !== 0) process.exit(1);
}

// A reader such as `head` may close the pipe early. That is no fault, and must not stop an analysis.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`error: Cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

program.parseAsync().catch((thrown: unknown) => {
  const error = explained(thrown);
  console.error(error instanceof InputError ? `error: ${error.message}` : error);
  process.exit(1);
});
