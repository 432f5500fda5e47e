import type { Option } from '@/lib/data/dataset';

/** The ways that files name an option: a letter, a number counted from 1, or its text. */

/** Up to K, since ten options may skip I. */
const LETTER = /^\(?([a-k])[).]?$/i;
const NUMBER = /^0?([1-9]|10)(?:[.,]0+)?$/;

export type Code = 'letter' | 'number';

export function codeOf(value: string): Code | undefined {
  return LETTER.test(value) ? 'letter' : NUMBER.test(value) ? 'number' : undefined;
}

/** "b", "(B)" and "2" are all 2. NaN for anything else. */
export function ordinalOf(value: string): number {
  const letter = LETTER.exec(value)?.[1];
  return letter ? letter.toUpperCase().charCodeAt(0) - 64 : Number(NUMBER.exec(value)?.[1]);
}

export function nameOf(ordinal: number, code: Code): string {
  return code === 'letter' ? String.fromCharCode(64 + ordinal) : String(ordinal);
}

/** The code that all of these options are named in, if there is one. */
export function sharedCode(options: readonly Option[]): Code | undefined {
  const code = options.length > 0 ? codeOf(options[0].name) : undefined;
  return code && options.every(({ name }) => name === nameOf(ordinalOf(name), code)) ? code : undefined;
}

/** Case can matter in an answer ("Co", "CO"), but not in one letter or in words that spreadsheets capitalise. */
const CASELESS = /^([a-z]|true|false|yes|no)$/i;

export function findByName(options: readonly Option[], value: string): Option | undefined {
  const same = (name: string) => CASELESS.test(value) && name.toUpperCase() === value.toUpperCase();
  const named = options.find(({ name }) => name === value) ?? options.find(({ name }) => same(name));
  if (named || !sharedCode(options)) return named;
  return options.find(({ name }) => ordinalOf(name) === ordinalOf(value));
}

/** Every option with this text. If there is none, case, spacing and LaTeX brackets are ignored. */
export function findByText(options: readonly Option[], value: string): Option[] {
  const exact = options.filter(({ text }) => text === value);
  if (exact.length > 0) return exact;
  const wanted = loosely(value);
  return options.filter(({ text }) => text !== undefined && loosely(text) === wanted);
}

function loosely(text: string): string {
  return text
    .replace(/\\[()]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize()
    .toLowerCase();
}

/** What scanners, statistics packages and people write for no answer. Used only where options are coded. */
export const NO_ANSWER =
  /^([-–—_.?]+|#?n\/?a|nan|null|none|blank|omit(ted)?|skip(ped)?|no (answer|response))$/i;

/** The separate marks in "A;C", "AC" or "1|3"; none if it is not such a list. */
export function marksIn(value: string): string[] {
  const marks = /^[a-k]+$/i.test(value)
    ? value.split('')
    : value.split(/\s*[,;|+&/]\s*|\s+(?:and\s+)?/).filter(Boolean);
  return marks.length > 1 && marks.every(codeOf) && new Set(marks).size === marks.length ? marks : [];
}

/** A list of letters that is certainly several marks. "a+b" or "bad" could be an answer's text. */
export const LETTER_LIST = /^[a-k]( ?[;|] ?[a-k])+$/i;

export const UNREADABLE_MARKS = /^(\*+|mult(i|iple)?)$/i;
