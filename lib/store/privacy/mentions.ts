// Finds one student in free text, such as a file's name, without taking "May quiz" or "Week 1" for them.
import type { StudentIdentity } from '@/lib/data/importing';
import { calledOf, valueOf } from '@/lib/formats/matching/student-match';

/** Names that a file of quiz results is likely to use in their other sense. */
const EVERYDAY_WORDS = new Set(
  `january february march april may june july august september october november december jan feb mar apr jun jul aug
   sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday spring summer autumn fall winter
   easter christmas day week term year class form set group student pupil anonymous quiz test mark marks page key
   grade score result answer row column file the and long short little small high low new best early late max min
   english french german black white brown green grey gray red blue gold silver power root line will`.split(
    /\s+/,
  ),
);
const GAP = String.raw`[^\p{L}\p{N}\n]{0,3}`;
/** In these scripts no space marks where a name ends. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
export const ERASED = '[erased]';

export const wordsOf = (text: string): string[] =>
  text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

const withoutAccents = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').normalize();

/** How sure it is that a text is about the student: it is from a file that had only them, them among others, or neither. */
export type Closeness = 'theirs alone' | 'has them' | 'unrelated';

export class Mentions {
  private readonly patterns: Record<Closeness, RegExp>;
  private readonly cells: Set<string>;

  /** `people` are all that files and teachers have called the student, and `others` the names of everyone else. */
  constructor(people: StudentIdentity[], others: string[]) {
    const ids = people.flatMap((person) => person.ids.map(valueOf));
    // An address's domain is everyone's.
    const names = [...people.map(calledOf), ...ids.filter((id) => id.includes('@'))].map((name) =>
      name.replace(/@.*/, ''),
    );
    const spellings = names.flatMap((name) => [wordsOf(name), wordsOf(withoutAccents(name))]);
    const othersWords = new Set(others.flatMap(wordsOf));
    const othersNames = new Set(others.map((name) => wordsOf(name).join()));

    // Many teachers number their students from 1.
    const telling = ids.filter((id) => id.length >= (/\D/.test(id) ? 4 : 5) && /[\d@]/.test(id)).map(wordsOf);
    const whole = spellings.filter((words) => words.length > 1 || UNSPACED.test(words.join('')));
    const parts = spellings.flat().filter((word) => word.length > 1 && /\p{L}/u.test(word));
    const rare = parts.filter(
      (word) => word.length > 2 && !EVERYDAY_WORDS.has(word) && !othersWords.has(word),
    );
    const certain = [...telling, ...rare.map((word) => [word])];
    this.patterns = {
      'theirs alone': patternOf([...whole, ...certain, ...parts.map((word) => [word])]),
      'has them': patternOf([...whole, ...certain]),
      unrelated: patternOf([...whole.filter((words) => !othersNames.has(words.join())), ...certain]),
    };
    this.cells = new Set(people.map((person) => wordsOf(calledOf(person)).join()));
  }

  /** The text with "[erased]" in the place of each mention. */
  redact(text: string, closeness: Closeness): string {
    const redacted = text.normalize().replace(this.patterns[closeness], ERASED);
    return redacted === text.normalize() ? text : redacted;
  }

  areIn(text: string, closeness: Closeness = 'has them'): boolean {
    return this.redact(text, closeness) !== text;
  }

  /** Errs towards yes. A cell that is just their name counts, however everyday a word that is. */
  mayBeInTable(text: string): boolean {
    const isTheirs = (cell: string) => cell.length < 200 && this.cells.has(wordsOf(cell).join());
    return this.areIn(text) || [...new Set(text.split(/[\n,;\t|]/))].some(isTheirs);
  }
}

/** Each phrase in its own order or with the last word first, whatever stands between the words. */
function patternOf(phrases: string[][]): RegExp {
  const sources = phrases
    .filter((words) => words.length > 0)
    .flatMap((words) => [words, [...words.slice(-1), ...words.slice(0, -1)]])
    .sort((a, b) => b.join().length - a.join().length)
    .map((words) => {
      const phrase = words.join(GAP);
      const [before, after] = [words[0].at(0), words.at(-1)?.at(-1)].map((edge = '') =>
        /\d/.test(edge) ? String.raw`[\p{L}\d]` : String.raw`\p{L}`,
      );
      return UNSPACED.test(phrase) ? phrase : `(?<!${before})${phrase}(?!${after})`;
    });
  return new RegExp([...new Set(sources)].join('|') || '(?!)', 'giu');
}
