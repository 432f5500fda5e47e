import type { z } from 'zod';
import type { CourseDraft } from './course-draft';
import type { Table } from './table';
import { examples } from './wording';

export type FileKind = 'questions' | 'responses' | 'labels' | 'misconceptions';

/** One way of laying out a file. A new one costs a file in `layouts` and a line in `registry.ts`. */
export interface Layout {
  kind: FileKind;
  /** The columns that identify it, in words for a user whose file matched nothing. */
  needs: string;
  recognises(table: Table): boolean;
  read(table: Table, course: CourseDraft): void;
}

/** A misspelt "timestamp" would otherwise change the result without a word. */
export function noteUnusedColumns(table: Table, schema: z.ZodObject, course: CourseDraft) {
  const unused = table.unused(schema);
  if (unused.length > 0) course.notices.push(`${table.file.name}: columns not used: ${examples(unused)}.`);
}
