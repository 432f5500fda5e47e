import { InputError } from '@/lib/data/input-error';

export const LONGEST_NAME = 300;

/** A typed name without stray spaces, so that two that look the same are the same. */
export function tidyName(typed: string): string {
  const name = storable(typed).replace(/\s+/g, ' ').trim();
  if (!name) throw new InputError('Type a name first.');
  if (name.length > LONGEST_NAME) throw new InputError(`A name can have at most ${LONGEST_NAME} characters.`);
  return name;
}

export const LONGEST_TEXT = 20_000;

/** Typed text with the line ends that a file would give it. It may be empty. */
export function tidyText(typed: string): string {
  const text = storable(typed).replace(/\r\n?/g, '\n').trim();
  if (text.length > LONGEST_TEXT) {
    throw new InputError(`A text can have at most ${LONGEST_TEXT.toLocaleString('en')} characters.`);
  }
  return text;
}

/** Tidies typed subjects. One entry may hold several, joined by a vertical bar. */
export function tidySubjects(typed: string[]): string[] {
  const subjects = typed.flatMap((each) => each.split('|')).filter((subject) => subject.trim());
  return [...new Set(subjects.map(tidyName))];
}

/** PostgreSQL refuses the null character. */
function storable(typed: string): string {
  return typed.normalize().replaceAll('\0', '');
}
