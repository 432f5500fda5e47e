import { mean } from '@/lib/analysis/metrics/summaries';

type Cell = string | number | undefined;

/** Prints a Markdown table row by row, since a row can take minutes. A fraction gets three decimals. */
export function table(title: string, columns: string[]): (...cells: Cell[]) => void {
  const text = (cell: Cell) =>
    typeof cell === 'number' && !Number.isInteger(cell) ? cell.toFixed(3) : String(cell ?? '');
  const row = (...cells: Cell[]) => console.log(`| ${cells.map(text).join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}

export function percent(share: number, decimals = 1): string {
  return Number.isNaN(share) ? 'none' : `${(100 * share).toFixed(decimals)}%`;
}

/** The mean, with the lowest and highest. */
export function range(values: readonly number[], text = (value: number) => value.toFixed(3)): string {
  return `${text(mean(values))} (${text(Math.min(...values))} to ${text(Math.max(...values))})`;
}
