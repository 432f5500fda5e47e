/** The options that several commands share, and how their values are read. */
import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import type { Replies } from '@/lib/data/import-prompts';
import { DEVICES } from '@/lib/data/research/models';

export function seedOption(): Option {
  return new Option('--seed <number>', 'the same seed gives the same result')
    .argParser(wholeNumber(0, 2 ** 32 - 1))
    .default(DEFAULT_SETTINGS.seed);
}

export function deviceOption(): Option {
  return new Option('--device <name>', 'where networks train (default: cpu)')
    .choices(DEVICES)
    .env('MISSTEP_DEVICE');
}

export function answerOption(): Option {
  const about = 'settle a doubt about the files; the note that raises it gives the words';
  return new Option('--answer <id=value>', about).argParser((text, earlier?: Replies) => {
    const parts = /^([^=]+)=(.*)$/s.exec(text);
    if (!parts) throw new InvalidArgumentError('Write it like dates=day-first.');
    return { ...earlier, [parts[1]]: parts[2] };
  });
}

/** An empty path is usually an unset shell variable, and a second one would silently replace the first. */
export function onePath(value: string, earlier?: string): string {
  if (!value) throw new InvalidArgumentError('It is empty.');
  if (earlier) throw new InvalidArgumentError('Give this option once.');
  return value;
}

export function numberOf(value: string): number {
  return value.trim() ? Number(value) : NaN;
}

export function wholeNumber(min: number, max: number) {
  return (value: string) => {
    const number = numberOf(value);
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}
