/** Small parts of the messages that readers write. */

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? noun : plural}`;
}

/** A user's text, short enough for a message and with no control character left to act on a terminal. */
export function quote(text: string): string {
  return `"${(text.length > 60 ? `${text.slice(0, 60)}…` : text).replace(/\p{Cc}/gu, ' ')}"`;
}

export function examples(texts: readonly string[], most = 5): string {
  const shown = texts.slice(0, most).map(quote).join(', ');
  return texts.length > most ? `${shown} and ${(texts.length - most).toLocaleString('en')} more` : shown;
}
