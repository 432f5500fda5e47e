/** Small parts of the messages that readers write. */

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? noun : plural}`;
}

/** A user's text, short enough for a message and with no control character left to act on a terminal. */
export function quote(text: string, most = 60): string {
  return `"${(text.length > most ? `${shortened(text, most)}…` : text).replace(/\p{Cc}/gu, ' ')}"`;
}

export function examples(texts: readonly string[], most = 5): string {
  const shown = texts
    .slice(0, most)
    .map((text) => quote(text))
    .join(', ');
  return texts.length > most ? `${shown} and ${(texts.length - most).toLocaleString('en')} more` : shown;
}

/** Rows by their numbers, since their cells may name students. */
export function rowNumbers(rows: readonly number[], most = 12): string {
  const more = rows.length > most ? ` and ${(rows.length - most).toLocaleString('en')} more` : '';
  return `${rows.length === 1 ? 'row' : 'rows'} ${rows.slice(0, most).join(', ')}${more}`;
}

/** A file's name without its folder and its extension. */
export function stemOf(name: string): string {
  return name.replace(/^.*[/\\]/s, '').replace(/\.[a-z]{2,4}$/i, '');
}

/** Cuts a text to `most` code units, but never in the middle of a character. */
export const shortened = (text: string, most: number) => text.slice(0, most).replace(/[\ud800-\udbff]$/, '');
