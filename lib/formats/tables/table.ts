import Papa from 'papaparse';
import type { z } from 'zod';
import { InputError } from '@/lib/data/input-error';
import type { InputFile } from '@/lib/formats/containers/bytes';
import { textChunks } from '@/lib/formats/containers/text';
import { LIMITS } from '@/lib/formats/limits';
import { count, examples, quote, rowNumbers } from '@/lib/formats/wording';
import { unguard } from './csv';
import { isFooter } from './footers';
import type { Header } from './header';

export type { InputFile };

const SAMPLE_ROWS = 60;

/** A delimited text file, read from one of its first rows as the header. Rows count as in a spreadsheet. */
export class Table {
  /** The header in lower case with underscores: "Correct Option" is `correct_option`. */
  columns: string[];
  readonly header: string[];
  /** Rows read so far, other than empty ones. */
  rows = 0;
  /** False for a table that Misstep wrote, in which a row that starts with "Sum" is a row like any other. */
  mayHaveFooters = true;
  onRead?: (characters: number) => void;
  private readonly leftOut = { rows: new Map<string, number[]>(), columns: new Map<string, string[]>() };

  constructor(
    readonly file: InputFile,
    readonly start: Header,
  ) {
    this.header = start.cells.map(clean);
    this.columns = this.header.map(columnName);
  }

  has(...columns: string[]): boolean {
    return columns.every((column) => this.columns.includes(column));
  }

  /** The first column with one of these names, or -1. */
  find(...names: string[]): number {
    return names.map((name) => this.columns.indexOf(name)).find((at) => at >= 0) ?? -1;
  }

  /** Every column whose name fits. */
  all(pattern: RegExp): number[] {
    return [...this.columns.keys()].filter((at) => pattern.test(this.columns[at]));
  }

  /** Gives these columns, by their places, the names that a schema knows. The rest lose theirs. */
  rename(places: Record<string, number>) {
    const names = new Map(Object.entries(places).map(([name, at]) => [at, name]));
    this.columns = this.columns.map((_, at) => names.get(at) ?? '');
  }

  fault(cause: string, row = this.start.row): InputError {
    return new InputError(`${this.file.name}, row ${row}: ${cause}`);
  }

  leaveOutRow(row: number, reason: string) {
    append(this.leftOut.rows, reason, row);
  }

  leaveOutColumn(heading: string, reason: string) {
    append(this.leftOut.columns, reason, heading);
  }

  /** What was left out, and why. */
  get notices(): string[] {
    const { rows, columns } = this.leftOut;
    return [
      ...[...rows].map(([reason, numbers]) => `left out ${rowNumbers(numbers)}: ${reason}`),
      ...[...columns].map(([reason, headings]) => `left out ${examples(headings, 60)}: ${reason}`),
    ].map((notice) => `${this.file.name}: ${notice}.`);
  }

  /** The first rows below the header, to recognise a layout by. */
  sample(): string[][] {
    const { opening, offset, delimiter } = this.start;
    return Papa.parse<string[]>(opening.slice(offset), { delimiter, newline: '\n', preview: SAMPLE_ROWS })
      .data.slice(1)
      .filter((cells) => !cells.every(isEmpty) && !isFooter(cells))
      .map((cells) => this.header.map((_, at) => cellAt(cells, at)));
  }

  /**
   * Visits each row as an object of the schema's columns. A column that the file lacks is empty text. `adapt` may
   * first rewrite the object from the cells, or give a reason to leave the row out.
   */
  read<Schema extends z.ZodObject>(
    schema: Schema,
    visit: (value: z.output<Schema>, row: number, cells: string[]) => void,
    adapt?: (record: Record<string, string>, cells: string[]) => string | undefined,
  ) {
    const names = Object.keys(schema.shape);
    const twice = names.find((name) => this.columns.indexOf(name) !== this.columns.lastIndexOf(name));
    if (twice) throw this.fault(`two columns are headed ${quote(twice)}. Remove or rename one.`);
    const present = names.filter((name) => this.has(name));
    const positions = present.map((name) => this.columns.indexOf(name));
    const record = Object.fromEntries(names.map((name) => [name, '']));
    this.header.forEach((heading, at) => {
      if (heading && !adapt && !positions.includes(at)) this.leaveOutColumn(heading, 'not used');
    });

    this.readCells((cells, row) => {
      for (let i = 0; i < present.length; i++) record[present[i]] = cellAt(cells, positions[i]);
      const reason = adapt?.(record, cells);
      if (reason) {
        this.leaveOutRow(row, reason);
        return;
      }
      const result = schema.safeParse(record);
      if (!result.success) {
        const [{ path, message }] = result.error.issues;
        const value = record[String(path[0])];
        throw this.fault(`${String(path[0])} ${value && `${quote(value)} `}${message}.`, row);
      }
      visit(result.data, row, cells);
    });
  }

  /** Visits each row below the header, but for empty rows, footers and repeats of the header in joined files. */
  readCells(visit: (cells: string[], row: number) => void) {
    const width = this.header.length;
    if (width > LIMITS.columns) throw this.fault(`there are more than ${count(LIMITS.columns, 'column')}.`);
    this.parse((cells, row) => {
      if (row === this.start.row || cells.every(isEmpty) || isCodeFence(cells) || this.isHeader(cells))
        return;
      if (this.mayHaveFooters && isFooter(cells)) {
        this.leaveOutRow(row, 'a total or a footer');
        return;
      }
      if (cells.length > width && !cells.slice(width).every(isEmpty)) {
        const advice = `Put quotes around any cell that holds ${JSON.stringify(this.start.delimiter)}.`;
        throw this.fault(`it has ${cells.length} cells, but the header has ${width}. ${advice}`, row);
      }
      this.rows++;
      visit(cells, row);
    });
  }

  private isHeader(cells: string[]): boolean {
    return this.header.every((name, i) => cellAt(cells, i) === name);
  }

  private parse(visit: (cells: string[], row: number) => void) {
    const parser = new Papa.Parser({ delimiter: this.start.delimiter, newline: '\n' });
    let { row, offset: skip } = this.start;
    const parseRows = (text: string, moreFollows: boolean) => {
      const { data, errors, meta } = parser.parse(text, 0, moreFollows) as Papa.ParseResult<string[]>;
      const broken = errors.at(0)?.row;
      data.forEach((cells, i) => {
        if (i === broken) throw this.fault('a quotation mark opens a cell and does not close it.', row);
        visit(cells, row++);
      });
      return text.slice(meta.cursor);
    };

    let unfinished = '';
    for (const chunk of textChunks(this.file.bytes, this.start.encoding)) {
      if (chunk.includes('\0')) throw this.fault('a NUL character follows, so the file is damaged.', row);
      unfinished = parseRows(unfinished + chunk.slice(skip), true);
      skip = 0;
      if (unfinished.length > LIMITS.rowCharacters) {
        const limit = count(LIMITS.rowCharacters, 'character');
        throw this.fault(`it is longer than ${limit}. Is a closing quotation mark missing?`, row);
      }
      this.onRead?.(chunk.length);
    }
    parseRows(unfinished, false);
  }
}

/** Empty where the file has no such column, or the row ends early. */
export function cellAt(cells: string[], at: number): string {
  return at >= 0 && at < cells.length ? clean(cells[at]) : '';
}

/** Trims before `unguard`, since the guarding apostrophe may be followed by a space that belongs to the text. */
const clean = (cell: string) => unguard(cell.trim());

const isEmpty = (cell: string) => cell.trim() === '';

/** A ``` line, as is left around a table that was copied from a chat or a Markdown page. */
const isCodeFence = (cells: string[]) => cells.length === 1 && cells[0].startsWith('```');

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item) {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function columnName(cell: string): string {
  return cell
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_')
    .replace(/^"|"$/g, '');
}
