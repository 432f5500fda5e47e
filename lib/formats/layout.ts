import type { CourseDraft } from './course-draft';
import type { Table } from './tables/table';

/** Files are read in this order, since each kind relies on those before it. */
export const KINDS = ['metadata', 'questions', 'responses', 'subjects', 'labels', 'misconceptions'] as const;

type FileKind = (typeof KINDS)[number];

/** One way of laying out a file. A new one costs a file in `layouts` and a line in `registry.ts`. */
export interface Layout {
  /** The name that users see. */
  name: string;
  kind: FileKind;
  /** The file holds one quiz, whose questions have no ids of their own. */
  quiz?: boolean;
  /** Each student has a file, which is named after them. */
  namedByFile?: boolean;
  /** It may throw, to say which report to download in place of this one. */
  recognises(table: Table): boolean;
  read(table: Table, course: CourseDraft): void;
}

export function wrongReport(table: Table, is: string, instead: string) {
  return table.fault(
    `this is ${is}, which has scores but not the options chosen. Download ${instead} instead.`,
  );
}
