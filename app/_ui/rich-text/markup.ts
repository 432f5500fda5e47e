export interface MarkupPiece {
  kind: 'text' | 'maths' | 'table' | 'image';
  /** The markup exactly as it was written. */
  source: string;
  /** Without its brackets: the LaTeX of maths, or the description of an image. */
  inner: string;
}

const OPENER = /\\\(|\\\[|\\begin\{tabular\}|!\[/g;

const MARKUP: Record<string, { kind: MarkupPiece['kind']; closer: RegExp }> = {
  '\\(': { kind: 'maths', closer: /\\\)/g },
  '\\[': { kind: 'maths', closer: /\\\]/g },
  '\\begin{tabular}': { kind: 'table', closer: /\\end\{tabular\}/g },
  // An image needs a file name, an address or nothing in the round brackets: 3![x + 1](x - 1) is a product.
  '![': { kind: 'image', closer: /\]\((?=\)|[^()]*(?:\.[a-z]{3}|[a-z]{4}:))[^()]*\)/gi },
};

/** Splits a text into plain pieces and markup, in time proportional to its length. */
export function splitMarkup(text: string): MarkupPiece[] {
  const pieces: MarkupPiece[] = [];
  const neverClosed = new Set<string>();
  let done = 0;
  const takeText = (end: number) => {
    const source = text.slice(done, end);
    if (source) pieces.push({ kind: 'text', source, inner: source });
  };
  for (const { 0: opener, index: start } of text.matchAll(OPENER)) {
    if (start < done || neverClosed.has(opener)) continue;
    const { kind, closer } = MARKUP[opener];
    closer.lastIndex = start + opener.length;
    const closed = closer.exec(text);
    if (!closed) {
      neverClosed.add(opener);
      continue;
    }
    takeText(start);
    done = closer.lastIndex;
    pieces.push({
      kind,
      source: text.slice(start, done),
      inner: text.slice(start + opener.length, closed.index),
    });
  }
  takeText(text.length);
  return pieces;
}
