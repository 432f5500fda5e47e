// A question that an export gives only by its number has its quiz's name in its id, as "Quiz 2 Q4" has.
import { tidy } from '@/lib/formats/tables/cells';

const ID =
  /^(?:(.+?) )??(?:q|qn|question|item|frage|pregunta|domanda|vraag)?[\s_#.-]*(\d{1,4})[.)]?(?: \(version (.*)\))?$/i;
const LONGEST_NAME = 80;

/** Parses an id such as "Quiz 2 Q4". The question's `text` keeps "What is 2 + 3" from being read as question 3. */
export function numberedId(id: string, text?: string) {
  const parts: (string | undefined)[] | null = id.length < 200 && text !== id ? ID.exec(id) : null;
  if (!parts) return undefined;
  const [, quiz, number = '', version] = parts;
  return { quiz, number, version };
}

export const quizName = (text: string) => tidy(tidy(text).slice(0, LONGEST_NAME)) || 'Quiz';

/** The first of "Quiz 1", "Quiz 2" and so on that is not `taken`. */
export function plainQuizName(taken: { has: (name: string) => boolean }): string {
  let number = 1;
  while (taken.has(`Quiz ${number}`)) number++;
  return `Quiz ${number}`;
}
