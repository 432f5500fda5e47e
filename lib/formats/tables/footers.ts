const SUMMARY =
  /^((grand|class|overall|item) )?(totals?|sum|count|average|mean|median|scoring|summary|summe|gesamt|moyenne|(%|percent|number) correct|(max(imum)?|possible) (points|score|marks)|points( possible)?)[ :%()]*$/i;
const FIGURE = /^[\d\s.,%/+-]*$/;
const COLOPHON =
  /^(#|©|page \d|source:|notes?:|end of|\(?\d+ (rows|records)|total\b.*\d|(report )?(generated|exported|printed|downloaded|created)\b)/i;

/** A row of totals, or a line about the export itself. */
export function isFooter(cells: string[]): boolean {
  const first = cells.findIndex((cell) => cell.trim());
  const label = cells[first].trim();
  if (SUMMARY.test(label)) return cells.slice(first + 1).every((cell) => FIGURE.test(cell));
  return COLOPHON.test(label) && cells.filter((cell) => cell.trim()).length <= (label.endsWith(':') ? 2 : 1);
}
