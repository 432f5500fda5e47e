import { formatValue, readOds, readXlsx, type Cell, type CellValue, type Sheet } from 'hucre';
import Papa from 'papaparse';
import { InputError } from '@/lib/data/input-error';
import { timestampOf } from '@/lib/formats/tables/dates';
import { allBytes, type InputFile } from './bytes';

/** Converts each visible, non-empty sheet to CSV, so that a table reads the same however it was saved. */
export async function sheetsOf(file: InputFile, format: 'xlsx' | 'ods'): Promise<InputFile[]> {
  const workbook = await (format === 'xlsx' ? readXlsx : readOds)(allBytes(file.bytes), { readStyles: true });
  const sheets = workbook.sheets.filter(
    ({ hidden, veryHidden, rows }) =>
      !hidden && !veryHidden && rows.some((row) => row.some((value) => value !== null)),
  );
  if (sheets.length === 0) throw new InputError(`${file.name}: the workbook is empty.`);
  return sheets.map((sheet) => ({
    ...(sheets.length > 1
      ? { name: `${file.name}/${sheet.name.replaceAll('/', '-')}`, within: file.within ?? file.name }
      : file),
    bytes: Buffer.from(`\uFEFF${csvOf(sheet)}`),
    fillAt: fillsOf(sheet),
  }));
}

function csvOf({ rows, cells }: Sheet): string {
  const texts = rows.map((row, r) =>
    row
      .slice(0, row.findLastIndex((value) => value !== null) + 1)
      .map((value, c) => textOf(value, typeof value === 'number' ? cells?.get(`${r},${c}`) : undefined)),
  );
  return Papa.unparse(texts, { quotes: true });
}

/** A cell as it is displayed: 007 and 50% are stored as 7 and 0.5. Formats that round or add text are ignored. */
function textOf(value: CellValue, cell?: Cell): string {
  if (value instanceof Date) return timestampOf(Math.round(value.getTime() / 1000) * 1000);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value !== 'number') return value ?? '';
  const plain = Number.isInteger(value) ? value : Number(value.toPrecision(15));
  const format = cell?.style?.numFmt ?? '';
  if (!/^(0+(\.0+)?%?|# \?+\/\?+)$/.test(format)) return String(plain);
  const shown = formatValue(value, format).trim();
  return /[%/]/.test(format) || Number(shown) === plain ? shown : String(plain);
}

function fillsOf({ cells = new Map<string, Cell>() }: Sheet): InputFile['fillAt'] {
  const fills = new Map<string, string>();
  for (const [place, { style }] of cells) {
    const colour = style?.fill?.type === 'pattern' && style.fill.fgColor?.rgb;
    if (colour) fills.set(place, colour.slice(-6).toUpperCase());
  }
  return (row, column) => fills.get(`${row - 1},${column}`);
}
