import { InputError } from '@/lib/data/input-error';

/** Above what real users bring, and below what would exhaust memory. docs/importing.md states them. */
export const LIMITS = {
  fileBytes: 2_000_000_000,
  /** Of all archives together. */
  unpackedBytes: 6_000_000_000,
  /** How many times its own size an archive may unpack to, once that is more than `workbookBytes`. */
  packingRatio: 200,
  /** Unpacked. A workbook is read in memory. */
  workbookBytes: 200_000_000,
  /** Archives within archives. */
  nesting: 3,
  files: 1_000_000,
  responses: 50_000_000,
  students: 5_000_000,
  questions: 500_000,
  columns: 2_000,
  rowCharacters: 1_000_000,
  /** Of a question's text, an option's or an answer. */
  cellCharacters: 50_000,
  /** Of an id, a class or a misconception's name. */
  nameCharacters: 1_000,
  /** Lines that may stand above the header. */
  titleLines: 50,
};

export function fileTooLarge(name: string): InputError {
  return new InputError(
    `${name}: a file may hold ${LIMITS.fileBytes / 1e9} GB at most. Split it into several.`,
  );
}
