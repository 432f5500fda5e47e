import type { Question } from '@/lib/data/dataset';
import type { Import } from '@/lib/store/db/generated/client';

/** What an import keeps so that it can be undone. It names no student. */
export interface ImportUndo {
  /** The size of the bank before. */
  firstQuestion: number;
  /** The questions that it changed, with the key that it left each. */
  edited: { index: number; before: Question; key: number }[];
  /** The questions that it listed although the course had them already. */
  listed?: number[];
  /** Once it is undone: its questions that other work relied on. */
  left?: number[];
  /** The imports that held the responses which it left out. */
  leansOn: number[];
  remembered: string[];
  classes: ClassUndo;
  /** The decision version of its labels, wording and images. */
  change?: number;
}

/** What it takes to move students back. */
export interface ClassUndo {
  created: number[];
  moved: { ids: number[]; to: number; classId: number | null; filedClass: string | null }[];
}

/** Of an import that changed something. */
export const undoOf = ({ undo }: Pick<Import, 'undo'>) => undo as unknown as ImportUndo;

/** The places of the questions that an import added, and that are still there. */
export function addedQuestions(row: Pick<Import, 'undo' | 'questions'>): number[] {
  if (row.questions === 0 || !row.undo) return [];
  const { left, firstQuestion } = undoOf(row);
  return left ?? Array.from({ length: row.questions }, (_, i) => firstQuestion + i);
}
