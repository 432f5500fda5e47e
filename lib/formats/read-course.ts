import type { Bank, Dataset, Question } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { CourseDraft } from './course-draft';
import type { FileKind } from './layout';
import { naturally } from './names';
import { recognise } from './registry';
import type { InputFile } from './table';
import { isGuess } from './text';

export type { FileKind, InputFile };

export interface Course {
  data: Dataset;
  labels: Label[];
  library: LibraryEntry[];
  /** What the user should know, in whole sentences. */
  notices: string[];
  files: { name: string; kind: FileKind; rows: number }[];
}

/** Each kind is read in the light of those before it. */
const READING_ORDER: FileKind[] = ['questions', 'responses', 'labels', 'misconceptions'];

/**
 * Reads files of any known layout, in any order, or throws an InputError. `known` is a course's present
 * bank: the result's bank is a copy of it, updated and appended to, in which no position has moved.
 */
export function readCourse(files: readonly InputFile[], known: readonly Question[] = []): Course {
  const course = new CourseDraft(known);
  const inputs = files
    .toSorted((a, b) => naturally(a.name, b.name) || Buffer.compare(a.bytes, b.bytes))
    .filter((file, i, sorted) => {
      const twin = sorted.slice(0, i).find((earlier) => Buffer.compare(earlier.bytes, file.bytes) === 0);
      if (twin) course.notices.push(`${file.name} is the same as ${twin.name}, and was read once.`);
      return !twin;
    })
    .map(recognise)
    .sort((a, b) => READING_ORDER.indexOf(a.layout.kind) - READING_ORDER.indexOf(b.layout.kind));

  for (const { table, layout } of inputs) {
    if (isGuess(table.encoding)) {
      const advice = 'If letters look wrong, save it as "CSV UTF-8".';
      course.notices.push(`${table.file.name} is not Unicode, and was read as ${table.encoding}. ${advice}`);
    }
    layout.read(table, course);
  }
  return {
    ...course.finish(),
    library: [...course.library.values()],
    files: inputs.map(({ table, layout }) => ({
      name: table.file.name,
      kind: layout.kind,
      rows: table.rows,
    })),
  };
}

/** Reads labels that are only for scoring. They add nothing to the bank, so they cannot reach the method. */
export function readReference(file: InputFile, bank: Bank): { labels: Label[]; notices: string[] } {
  const { table, layout } = recognise(requireLabels(file));
  const course = new CourseDraft(bank.questions, true);
  layout.read(table, course);
  const notices = [...course.notices];
  return { labels: course.finish().labels, notices };
}

export function requireLabels(file: InputFile): InputFile {
  const { table, layout } = recognise(file);
  if (layout.kind !== 'labels') throw table.fault(`this file holds ${layout.kind}, where labels are needed.`);
  return file;
}
