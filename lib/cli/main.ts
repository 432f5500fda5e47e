import { Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import type { Replies } from '@/lib/data/asks';
import { InputError } from '@/lib/data/input-error';
import { optionName, SETTINGS } from '@/lib/data/simulator/settings';
import manifest from '@/package.json';
import type { AnalyzeOptions } from './analyze';
import type { InspectOptions } from './inspect';
import type { SimulateOptions } from './simulate';
import type { StartOptions } from './start';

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
  .option(
    '--seed <number>',
    'the same seed gives the same result',
    wholeNumber(0, 2 ** 32 - 1),
    DEFAULT_SETTINGS.seed,
  )
  .addOption(
    new Option('--method <name>', '"paper" is the Option Tracing paper\'s recipe, unchanged')
      .choices(['default', 'paper'])
      .default(DEFAULT_SETTINGS.method),
  )
  .option('--k <number>', 'fix the number of clusters', wholeNumber(1, 1_000_000))
  .option('--subject <name>', "cluster only this subject's options")
  .action(async (files: string[], options: AnalyzeOptions) =>
    (await import('./analyze')).analyzeFiles(files, options),
  );

const simulate = program
  .command('simulate')
  .description('write a simulated course with known errors')
  .allowExcessArguments(false)
  .requiredOption('--out <dir>', 'the folder for the files', onePath)
  .addOption(new Option('--demo', "write the dashboard's demo course").conflicts(Object.keys(SETTINGS)))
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
  .description('write all data to one file, also while the dashboard runs')
  .argument('[path]', 'a new file, or a folder (default: "backups" in the data folder)', onePath)
  .allowExcessArguments(false)
  .action(async (to?: string) => (await import('./upkeep')).backUpTo(to));

program
  .command('restore')
  .description("replace all data with a backup's, after backing it up")
  .argument('<file>', 'a backup', onePath)
  .allowExcessArguments(false)
  .action(async (file: string) => (await import('./upkeep')).restoreFrom(file));

program
  .command('reset-password')
  .description("print a link that sets an account's password")
  .argument('<email>', "the account's address")
  .allowExcessArguments(false)
  .action(async (email: string) => (await import('./upkeep')).resetPassword(email));

function answerOption(): Option {
  const about = 'settle a doubt about the files; the note that raises it gives the words';
  return new Option('--answer <id=value>', about).argParser((text, earlier?: Replies) => {
    const parts = /^([^=]+)=(.*)$/s.exec(text);
    if (!parts) throw new InvalidArgumentError('Write it like dates=day-first.');
    return { ...earlier, [parts[1]]: parts[2] };
  });
}

/** An empty path is usually an unset shell variable, and a second one would silently replace the first. */
function onePath(value: string, earlier?: string): string {
  if (!value) throw new InvalidArgumentError('It is empty.');
  if (earlier) throw new InvalidArgumentError('Give this option once.');
  return value;
}

function numberOf(value: string): number {
  return value.trim() ? Number(value) : NaN;
}

function wholeNumber(min: number, max: number) {
  return (value: string) => {
    const number = numberOf(value);
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no fault, and no reason to drop an analysis.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`error: Cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof InputError ? `error: ${error.message}` : error);
  process.exit(1);
});
