import type { ReactNode } from 'react';
import { splitMarkup, type MarkupPiece } from './markup';
import { readTabular } from './tabular';
import { typeset } from './typeset';

/**
 * About how many characters of HTML one text's markup may become; the rest is shown as it was written.
 * No text in Eedi's bank needs more than 17,000.
 */
const BUDGET = 100_000;
/** What each piece of markup and each table takes from that budget, even if it fails to parse. */
const COST = { piece: 300, tableCharacter: 25, cell: 150 };

interface Props {
  text: string;
  /** For a row of a list: a table is replaced by a placeholder, and all maths is set small. */
  oneLine?: boolean;
}

interface Drawing extends Pick<Props, 'oneLine'> {
  budget: number;
}

/** A user's text with its maths and tables typeset. All else stays text, and an image is described, never fetched. */
export function RichText({ text, oneLine }: Props) {
  return (
    <span className="rich min-w-0">{draw(text.replace(/\n\s*\n/g, '\n'), { oneLine, budget: BUDGET })}</span>
  );
}

function draw(text: string, drawing: Drawing): ReactNode[] {
  const nodes: ReactNode[] = [];
  let plain = '';
  for (const piece of splitMarkup(text)) {
    const markup =
      piece.kind !== 'text' && afford(drawing, COST.piece) && drawMarkup(piece, drawing, nodes.length);
    if (markup) nodes.push(plain, markup);
    plain = markup ? '' : plain + piece.source;
  }
  return [...nodes, plain];
}

function afford(drawing: Drawing, cost: number): boolean {
  return (drawing.budget -= cost) >= 0;
}

function drawMarkup({ kind, source, inner }: MarkupPiece, drawing: Drawing, key: number): ReactNode {
  if (kind === 'maths') {
    const html = inner && typeset(inner, source.startsWith('\\[') && !drawing.oneLine);
    return (
      html &&
      afford(drawing, html.length) && (
        <span key={key} className="formula" dangerouslySetInnerHTML={{ __html: html }} />
      )
    );
  }
  if (kind === 'table' && !drawing.oneLine) return drawTable(source, drawing, key);
  return (
    <span key={key} className="text-soft italic">
      {kind === 'table' ? '[Table]' : [inner ? '[Image: ' : '[Image', draw(inner, drawing), ']']}
    </span>
  );
}

/** Built from spans, since HTML allows no table inside a paragraph or a heading. */
function drawTable(source: string, drawing: Drawing, key: number): ReactNode {
  if (!afford(drawing, source.length * COST.tableCharacter)) return undefined;
  const rows = readTabular(source);
  if (!afford(drawing, rows.flat().length * COST.cell)) return undefined;
  return (
    <span
      key={key}
      role="table"
      className="relative my-1.5 grid w-fit max-w-full overflow-x-auto p-px text-center whitespace-normal text-ink not-italic"
    >
      {rows.map((cells, row) => (
        <span key={row} role="row" className="contents">
          {cells.map(({ text, columns }, i) => (
            <span
              key={i}
              role="cell"
              className="-mt-px -ml-px min-h-6 min-w-min border border-edge px-2.5"
              style={{ gridRow: row + 1, gridColumn: `span ${columns}` }}
            >
              {draw(text, drawing)}
            </span>
          ))}
        </span>
      ))}
    </span>
  );
}
