// What the readers of files and the database tell each other.
import { sum } from 'd3-array';
import type { Question } from './dataset';
import type { ImportPrompt, Replies } from './import-prompts';

/** Who a file says that a student is. */
export interface StudentIdentity {
  /** Absent where there is only an id. */
  name?: string;
  /** Each is `source:value`. The source is `email`, `id` for one that the school gave, or the tool that gave it. */
  ids: string[];
}

/** How a file gave a student. None are stored where it gave only `name`, as their id. */
export const aliasesOr = (stored: StudentIdentity[] | null, name: string) =>
  stored ?? [{ ids: [`id:${name}`] }];

/** A student whom the course holds, and whom the uploader may add responses to. */
export interface KnownStudent {
  record: number;
  /** Shared by records that have been merged. */
  student: number;
  aliases: StudentIdentity[];
  className?: string;
  /** Absent for one whose name the uploader may not learn. */
  label?: string;
}

export interface ReadContext {
  replies?: Replies;
  onProgress?: (fraction: number) => void;
  /** Absent on the command line. */
  course?: {
    students: KnownStudent[];
    /** `open` says whether the uploader may add to it. `filedAs` is what files call a class that has been renamed. */
    classes: { name: string; filedAs: string | null; open: boolean; taught: boolean }[];
    /** Set where the uploader could not see students who are in no class. */
    needsClass: boolean;
    /** The places of the questions whose key this upload cannot change. */
    fixedKeys: Set<number>;
  };
}

/** A file that was read, or several of one layout from one folder or archive. */
export interface FileSummary {
  name: string;
  kind: string;
  layout: string;
  rows: number;
}

/** What an upload would do to a course. It names only students whom the upload itself names. */
export interface Preview {
  files: FileSummary[];
  notices: string[];
  students: ImportCounts & { first: string[] };
  classes: { name: string; students: number; isNew: boolean }[];
  questions: ImportCounts & { first: PreviewedQuestion[]; changed: number };
  responses: ImportCounts;
  labels: number;
  images: number;
  /** The first and the last time, in milliseconds since 1970. */
  span?: [number, number];
}

/** How many the files have, and how many of those are new to the course. */
export interface ImportCounts {
  all: number;
  added: number;
}

export interface PreviewedQuestion {
  question: Question;
  /** How often the files choose each option. */
  counts: number[];
  isNew: boolean;
}

/** The outcome of reading an upload. Without a preview it is refused, or waits for replies. */
export interface Reading {
  asks: ImportPrompt[];
  preview?: Preview;
  refusal?: string;
}

/** An upload travels and is stored in pieces of this size. */
export const PIECE_BYTES = 4_000_000;
const MOST_BYTES = 2e9;
export const MOST_FILES = 5000;

/** Why files are too many or too large for one upload, if they are. The browser asks, and then the server. */
export function uploadRefusal(files: readonly { size: number }[]): string | undefined {
  if (files.length === 0) return 'No file arrived. Choose at least one.';
  if (files.length > MOST_FILES)
    return `One upload can hold ${MOST_FILES.toLocaleString('en')} files at most. Put them in a zip archive.`;
  if (sum(files, ({ size }) => size) <= MOST_BYTES) return undefined;
  return `One upload can hold ${MOST_BYTES / 1e9} GB at most. Put the files in a zip archive, or upload them in turn.`;
}
