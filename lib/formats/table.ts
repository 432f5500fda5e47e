import Papa from 'papaparse';
import type { z } from 'zod';
import { InputError } from '@/lib/data/input-error';
import { unguard } from './csv';
import { fileTooLarge, LIMITS } from './limits';
import { encodingOf, textChunks } from './text';
import { count, quote } from './wording';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** A delimited text file, read from one of its first lines as the header. Rows count as in a spreadsheet. */
export class Table {
  /** The header in lower case with underscores: "Correct Option" is `correct_option`. */
  readonly columns: string[];
  readonly header: string[];
  /** Rows read so far, other than empty ones. */
  rows = 0;
  private readonly delimiter: string;

  private constructor(
    readonly file: InputFile,
    readonly encoding: string,
    private readonly place: { row: number; offset: number },
    line: string,
  ) {
    const { data, meta } = Papa.parse<string[]>(line, { delimitersToGuess: [',', ';', '\t', '|'] });
    this.delimiter = meta.delimiter;
    this.header = data[0].map((cell) => cell.trim());
    this.columns = this.header.map(columnName);
  }

  /** One table for each line that could be the header, since titles may stand above it. */
  static *candidates(file: InputFile): Generator<Table> {
    if (file.bytes.length > LIMITS.fileBytes) throw fileTooLarge(file.name);
    if (file.bytes.length === 0) return;
    const encoding = encodingOf(file.bytes);
    const [opening] = encoding ? textChunks(file.bytes, encoding) : [''];
    if (!encoding || opening.includes('\0')) {
      const cause = 'this is not a text file, or it holds control characters';
      throw new InputError(`${file.name}: ${cause}. Save it as "CSV UTF-8".`);
    }
    let offset = 0;
    for (const [index, line] of opening.split('\n', LIMITS.titleLines + 1).entries()) {
      if (line.trim()) yield new Table(file, encoding, { row: index + 1, offset }, line);
      offset += line.length + 1;
    }
  }

  has(...columns: string[]): boolean {
    return columns.every((column) => this.columns.includes(column));
  }

  fault(cause: string, row = this.place.row): InputError {
    return new InputError(`${this.file.name}, row ${row}: ${cause}`);
  }

  /** Headed columns that the schema does not name. */
  unused(schema: z.ZodObject): string[] {
    return this.header.filter((cell, i) => cell && !Object.hasOwn(schema.shape, this.columns[i]));
  }

  /** Visits each row as an object of the schema's columns. A column that the file lacks is empty text. */
  read<Schema extends z.ZodObject>(schema: Schema, visit: (value: z.output<Schema>, row: number) => void) {
    const names = Object.keys(schema.shape);
    const twice = names.find((name) => this.columns.indexOf(name) !== this.columns.lastIndexOf(name));
    if (twice) throw this.fault(`two columns are headed ${quote(twice)}. Remove or rename one.`);
    const present = names.filter((name) => this.has(name));
    const positions = present.map((name) => this.columns.indexOf(name));
    const record = Object.fromEntries(names.map((name) => [name, '']));

    this.readCells((cells, row) => {
      for (let i = 0; i < present.length; i++)
        record[present[i]] = unguard(cells.at(positions[i])?.trim() ?? '');
      const result = schema.safeParse(record);
      if (!result.success) {
        const [{ path, message }] = result.error.issues;
        const value = record[String(path[0])];
        throw this.fault(`${String(path[0])} ${value && `${quote(value)} `}${message}.`, row);
      }
      visit(result.data, row);
    });
  }

  /** Visits each row below the header, but for empty rows and repeats of the header in joined files. */
  readCells(visit: (cells: string[], row: number) => void) {
    const width = this.header.length;
    if (width > LIMITS.columns) throw this.fault(`there are more than ${count(LIMITS.columns, 'column')}.`);
    this.parse((cells, row) => {
      if (cells.every(isEmpty) || isCodeFence(cells) || this.isHeader(cells)) return;
      if (cells.length > width && !cells.slice(width).every(isEmpty)) {
        const advice = `Put quotes around any cell that holds ${JSON.stringify(this.delimiter)}.`;
        throw this.fault(`it has ${cells.length} cells, but the header has ${width}. ${advice}`, row);
      }
      this.rows++;
      visit(cells, row);
    });
  }

  private isHeader(cells: string[]): boolean {
    return this.header.every((name, i) => cells.at(i)?.trim() === name);
  }

  private parse(visit: (cells: string[], row: number) => void) {
    const parser = new Papa.Parser({ delimiter: this.delimiter, newline: '\n' });
    let row = this.place.row;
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
    let skip = this.place.offset;
    for (const chunk of textChunks(this.file.bytes, this.encoding)) {
      unfinished = parseRows(unfinished + chunk.slice(skip), true);
      skip = 0;
      if (unfinished.length > LIMITS.rowCharacters) {
        const limit = count(LIMITS.rowCharacters, 'character');
        throw this.fault(`it is longer than ${limit}. Is a closing quotation mark missing?`, row);
      }
    }
    parseRows(unfinished, false);
  }
}

const isEmpty = (cell: string) => cell.trim() === '';

/** Left around a table that was copied from a chat or a Markdown page. */
const isCodeFence = (cells: string[]) => cells.length === 1 && cells[0].startsWith('```');

function columnName(cell: string): string {
  return cell
    .toLowerCase()
    .replace(/[\s_-]+/g, '_')
    .replace(/^"|"$/g, '');
}
