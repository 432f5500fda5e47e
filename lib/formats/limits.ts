import { InputError } from '@/lib/data/input-error';

/** Above what real users bring, and below what would exhaust memory. docs/importing.md states them. */
export const LIMITS = {
  fileBytes: 2_000_000_000,
  /** The total of all archives in one upload. */
  unpackedBytes: 6_000_000_000,
  /** How many times its own size an archive may unpack to, once that is more than `workbookBytes`. */
  packingRatio: 200,
  /** A workbook's unpacked size. It is read in memory. */
  workbookBytes: 200_000_000,
  /** How deep archives may be nested. */
  nesting: 3,
  files: 1_000_000,
  responses: 50_000_000,
  students: 5_000_000,
  questions: 500_000,
  columns: 2_000,
  rowCharacters: 1_000_000,
  /** The length of a question's text, an option's text or an answer. */
  cellCharacters: 50_000,
  /** The length of an id, a class's name or a misconception's name. */
  nameCharacters: 1_000,
  /** Lines that may stand above the header. */
  titleLines: 50,
};

export function fileTooLarge(name: string): InputError {
  return new InputError(
    `${name}: a file may hold ${LIMITS.fileBytes / 1e9} GB at most. Split it into several.`,
  );
}
