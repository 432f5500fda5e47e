/** Commands that change how maths looks and not what it says. */
const STYLING =
  /\\(?:math[a-z]+|text[a-z]*|boldsymbol|operatorname|left|right|q?quad|space|displaystyle|hline|color\{\w+\}|(?:begin|end)\{\w+\*?\}(?:\{[|lcr]+\})?)(?![a-z])|\\[()[\]\\,;: !]|!\[|\]\([^()]*\)|[~$&]/g;
const TOKEN = /\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|\\[a-z]+|[\p{L}\p{M}]+|[^\s{}\\]/gu;
const SAME_AS: Record<string, string | undefined> = {
  '−': '-',
  '–': '-',
  '×': '\\times',
  '*': '\\times',
  '\\cdot': '\\times',
  '÷': '\\div',
  '\\dfrac': '\\frac',
  '\\tfrac': '\\frac',
};

/** Words, numbers, LaTeX commands and symbols, in lower case. */
export function tokenise(text = ''): string[] {
  const tokens = text.toLowerCase().replace(STYLING, ' ').match(TOKEN) ?? [];
  return tokens.map((token) => SAME_AS[token] ?? token);
}

/** Leaves out Markdown images, whose descriptions are otherwise read as text. */
export function withoutPictures(text: string): string {
  // No part may run past the next one's start, or the search takes cubic time.
  return text.replace(/!\[(?:(?!!\[)[^])*?\]\([^()]*\)/g, ' ');
}

export function isNumber(token: string): boolean {
  return /^\d/.test(token);
}

export function isWord(token: string): boolean {
  return /^\p{L}./u.test(token);
}

/** Hides what changes between two questions of one kind: the numbers, and the letters chosen for variables. */
export function masked(token: string): string {
  if (isNumber(token)) return token.includes('.') ? '#.#' : '#';
  return /^[a-z]$/.test(token) ? 'x' : token;
}

/** Every run of `size` neighbouring tokens. */
export function runs(tokens: readonly string[], size: number): string[] {
  return tokens.slice(size - 1).map((_, i) => tokens.slice(i, i + size).join(' '));
}

/** Overlapping pieces of each word, which match "multiply" with "multiplication" in any language. */
export function wordPieces(tokens: readonly string[]): string[] {
  return tokens.filter(isWord).flatMap((word) => {
    const marked = `<${word}>`;
    return Array.from({ length: marked.length - 3 }, (_, i) => marked.slice(i, i + 4));
  });
}
