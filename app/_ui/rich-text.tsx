import katex from 'katex';
import { readTabular } from './tabular';

const IMAGE = /!\[.*?\]\([^)]*\)/;
const TABLE = /\\begin\{tabular\}.*?\\end\{tabular\}/;
const MATHS = /\\\(.+?\\\)|\\\[.+?\\\]/;
const MARKUP = new RegExp(`(${IMAGE.source}|${TABLE.source}|${MATHS.source})`, 's');

interface Props {
  text: string;
  /** For a row of a list: a table is only mentioned, and all maths is set small. */
  oneLine?: boolean;
}

/** A user's text with its maths and tables typeset. All else stays text, and an image is described, never fetched. */
export function RichText({ text, oneLine }: Props) {
  // Splitting on a group puts the markup at the odd places.
  const pieces = text.replace(/\n\s*\n/g, '\n').split(MARKUP);
  return (
    <span className="rich min-w-0">
      {pieces.map((piece, i) => (i % 2 === 0 ? piece : <Markup key={i} text={piece} oneLine={oneLine} />))}
    </span>
  );
}

function Markup({ text, oneLine }: Props) {
  if (text.startsWith('!')) {
    const description = text.slice(2, text.lastIndexOf(']('));
    return (
      <span className="text-soft italic">
        [Image{description && ': '}
        <RichText text={description} oneLine={oneLine} />]
      </span>
    );
  }
  if (text.startsWith('\\begin')) {
    return oneLine ? <span className="text-soft italic">[Table]</span> : <Table source={text} />;
  }
  const html = typeset(text.slice(2, -2), text.startsWith('\\[') && !oneLine);
  return html ? <span dangerouslySetInnerHTML={{ __html: html }} /> : text;
}

/** Of spans, since a table may not stand inside a paragraph or a heading. */
function Table({ source }: { source: string }) {
  return (
    <span role="table" className="my-1.5 grid w-fit p-px text-center whitespace-normal text-ink not-italic">
      {readTabular(source).map((cells, row) => (
        <span key={row} role="row" className="contents">
          {cells.map(({ text, columns }, i) => (
            <span
              key={i}
              role="cell"
              className="-mt-px -ml-px min-h-6 border border-edge px-2.5"
              style={{ gridRow: row + 1, gridColumn: `span ${columns}` }}
            >
              <RichText text={text} />
            </span>
          ))}
        </span>
      ))}
    </span>
  );
}

/** KaTeX escapes its input and, untrusted, makes no links or images. Undefined for bad LaTeX. */
function typeset(latex: string, displayMode: boolean): string | undefined {
  const withBlanks = latex.replace(/(?<!\\)_{2,}/g, '\\underline{\\qquad}');
  try {
    return katex.renderToString(withBlanks, { displayMode, trust: false, strict: false, maxSize: 10 });
  } catch {
    return undefined;
  }
}
