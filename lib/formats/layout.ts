import type { CourseDraft } from './course-draft';
import type { Table } from './tables/table';

/** In the order of reading: each kind is read in the light of those before it. */
export const KINDS = ['metadata', 'questions', 'responses', 'subjects', 'labels', 'misconceptions'] as const;

export type FileKind = (typeof KINDS)[number];

/** One way of laying out a file. A new one costs a file in `layouts` and a line in `registry.ts`. */
export interface Layout {
  /** For people. */
  name: string;
  kind: FileKind;
  /** One quiz, whose questions have no ids of their own. */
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
