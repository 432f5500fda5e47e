import Papa from 'papaparse';
import { InputError } from '@/lib/data/input-error';
import type { InputFile } from '@/lib/formats/containers/bytes';
import { encodingOf, textChunks } from '@/lib/formats/containers/text';
import { fileTooLarge, LIMITS } from '@/lib/formats/limits';

/** A row that may be a file's header. */
export interface Header {
  encoding: string;
  delimiter: string;
  cells: string[];
  /** As a spreadsheet numbers it. */
  row: number;
  /** Where it begins in `opening`, the file's first piece of text. */
  offset: number;
  opening: string;
}

export class NotText extends InputError {}

/** Each of a file's first rows, since titles may stand above the header. */
export function* possibleHeaders(file: InputFile): Generator<Header> {
  if (file.bytes.length > LIMITS.fileBytes) throw fileTooLarge(file.name);
  if (file.bytes.length === 0) return;
  const encoding = encodingOf(file.bytes);
  const [opening] = encoding ? textChunks(file.bytes, encoding) : [''];
  if (!encoding || opening.includes('\0')) {
    const cause = 'this is not a text file or a workbook, or it holds control characters';
    throw new NotText(`${file.name}: ${cause}. Save it as "CSV UTF-8" or .xlsx.`);
  }
  for (let offset = 0, row = 1; offset < opening.length && row <= LIMITS.titleLines + 1; row++) {
    const text = rowAt(opening, offset);
    if (text.trim()) {
      const { data, meta } = Papa.parse<string[]>(text, {
        delimitersToGuess: [',', ';', '\t', '|'],
        newline: '\n',
      });
      const cells = data.at(0) ?? [];
      if (cells.some((cell) => cell.trim()))
        yield { encoding, delimiter: meta.delimiter, cells, row, offset, opening };
    }
    offset += text.length + 1;
  }
}

/** A quoted question in a header may span lines. */
const ROW = /(?:(?<=^|[\n,;\t|])"[^"]*(?:""[^"]*)*"|[^\n"]+|")*/y;

function rowAt(text: string, offset: number): string {
  ROW.lastIndex = offset;
  return ROW.exec(text)?.[0] ?? '';
}
