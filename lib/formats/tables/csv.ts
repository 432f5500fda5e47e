import Papa from 'papaparse';

export type Cell = string | number | undefined;

/** Text that a spreadsheet would run as a formula. Leading apostrophes match too, so that `unguard` is exact. */
const FORMULA = /^(?!-\d+(\.\d+)?$)(['\s]*[=+\-@＝＋－＠]|'*[\t\r])/;
const NEEDS_NO_CARE = /^\w[\w .:-]*$/;
const CHUNK_CHARACTERS = 1 << 16;

export function toCsv(header: readonly string[], rows: Iterable<readonly Cell[]>): string {
  return [...csvChunks(header, rows)].join('');
}

/** Writes CSV piece by piece, for a table too large for one string. */
export function* csvChunks(header: readonly string[], rows: Iterable<readonly Cell[]>): Generator<string> {
  let chunk = csvLine(header);
  for (const row of rows) {
    chunk += csvLine(row);
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Gives every row of a piece of a table these further cells. The piece holds whole rows. */
export function withCells(rows: string, cells: readonly Cell[]): string {
  const ending = `,${csvLine(cells)}`;
  return rows.replace(/"[^"]*"|\n/g, (match) => (match === '\n' ? ending : match));
}

/** Takes off the apostrophe that we, like Moodle, put before text that looks like a formula. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

export function csvLine(row: readonly Cell[]): string {
  let line = csvCell(row[0]);
  for (let i = 1; i < row.length; i++) line += `,${csvCell(row[i])}`;
  return `${line}\n`;
}

function csvCell(cell: Cell): string {
  if (typeof cell === 'number') return Number.isFinite(cell) ? String(cell) : '';
  if (!cell || NEEDS_NO_CARE.test(cell)) return cell ?? '';
  // Some spreadsheets split at semicolons and tabs, which would start a new cell inside this one.
  return Papa.unparse([[cell]], { escapeFormulae: FORMULA, quotes: /[;\t]/.test(cell) });
}
