import type { CourseDraft } from '@/lib/formats/course-draft';
import type { Table } from '@/lib/formats/tables/table';
import type { Respondent } from './identity';

/** A quiz export, and the course that it is being added to. */
export interface QuizSource {
  table: Table;
  course: CourseDraft;
  /** Empty unless the export gives one. */
  title: string;
}

/** One student's attempt at the quiz. Its answers are those from `start` up to `end`. */
export interface Attempt extends Respondent {
  row: number;
  start: number;
  end: number;
  /** Tells apart two students of one name, within this file only. */
  seat?: string;
}
