import { InputError } from '@/lib/data/input-error';

export const LONGEST_NAME = 300;

/** A typed name without stray spaces, so that two that look the same are the same. */
export function tidyName(typed: string): string {
  const name = typed.normalize().replace(/\s+/g, ' ').trim();
  if (!name) throw new InputError('Type a name first.');
  if (name.length > LONGEST_NAME) throw new InputError(`A name can have at most ${LONGEST_NAME} characters.`);
  return name;
}
