interface TableCell {
  text: string;
  columns: number;
}

const FRAME = /^\\begin\{tabular\}(\{(?:[^{}]|\{[^{}]*\})*\})?|\\end\{tabular\}$/g;
/** A horizontal rule also ends a row, as authors leave out the line break before it. */
const ROW_END = /^\\(\\|hline|cline)/;
/** Maths is one token, since it has line breaks and ampersands of its own. */
const TOKEN = /\\\(.+?\\\)|\\\[.+?\\\]|\\hline|\\cline\s*\{[^}]*\}|\\.|./gs;
const SPANNING = /^\\multicolumn\s*\{([1-9]\d?)\}\s*\{[^}]*\}\s*\{(.*)\}$/s;

/** The rows of a LaTeX `tabular` environment, which KaTeX does not read. */
export function readTabular(source: string): TableCell[][] {
  const rows = [['']];
  for (const [token] of source.replace(FRAME, '').matchAll(TOKEN)) {
    const row = rows[rows.length - 1];
    if (ROW_END.test(token)) rows.push(['']);
    else if (token === '&') row.push('');
    else row[row.length - 1] += token.replace(/^\\([&%$#_])$/, '$1');
  }
  return rows.filter((row) => row.length > 1 || row[0].trim()).map((row) => row.map(cellOf));
}

function cellOf(source: string): TableCell {
  const [, columns = 1, text = source] = SPANNING.exec(source.trim()) ?? [];
  return { text: text.trim(), columns: Number(columns) };
}
