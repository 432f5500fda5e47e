import { sum } from 'd3-array';
import type { Bank, Dataset, Question } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import type { ImportPrompt } from '@/lib/data/import-prompts';
import type { FileSummary, StudentIdentity, ReadContext } from '@/lib/data/importing';
import type { InputFile } from './containers/bytes';
import { isGuess } from './containers/text';
import { CourseDraft } from './course-draft';
import { recognise } from './registry';
import { selectInputs } from './selection';

export type { InputFile };

export interface Course {
  data: Dataset;
  /** Per student: what the files call them, and their record if the course has one. */
  people: { aliases: StudentIdentity[]; record?: number }[];
  labels: Label[];
  library: LibraryEntry[];
  /** The `known` questions that a list of questions or keys among the files has too. */
  listed: number[];
  /** What the user should know, in whole sentences. They name no student. */
  notices: string[];
  /** What the files left in doubt, with the replies that were given. */
  asks: ImportPrompt[];
  /** Replies to keep for later uploads. */
  remembered: Record<string, string>;
  files: FileSummary[];
}

/**
 * Reads tables of any known layout, in any order, or throws an InputError. `openContainers` gets them out of archives and
 * workbooks. `known` is a course's present bank. The result's bank is a copy of it, updated and appended to, in
 * which no position has moved.
 */
export function readCourse(
  files: readonly InputFile[],
  known: readonly Question[] = [],
  context: ReadContext = {},
): Course {
  const course = new CourseDraft(known, context);
  const inputs = selectInputs(files, course);
  const size = sum(inputs, ({ file }) => file.bytes.length);
  const summaries = new Map<string, FileSummary>();
  let done = 0;

  for (const { file, layout, table = recognise(file).table } of inputs) {
    const { encoding } = table.start;
    if (isGuess(encoding)) {
      const advice = 'If letters look wrong, save it as "CSV UTF-8".';
      course.notices.push(`${file.name} is not Unicode, and was read as ${encoding}. ${advice}`);
    }
    table.onRead = (characters) => context.onProgress?.(Math.min(1, (done += characters) / size));
    layout.read(table, course);
    // A file that is named after a student must not be named in notices.
    const name = layout.namedByFile ? (file.within ?? "Students' files") : file.name;
    course.notices.push(...table.notices.map((notice) => notice.replace(file.name, () => name)));
    const key = layout.namedByFile ? `${name} ${layout.name}` : String(summaries.size);
    const rows = table.rows + (summaries.get(key)?.rows ?? 0);
    summaries.set(key, { name, kind: layout.kind, layout: layout.name, rows });
  }

  const finished = course.finish();
  const prompts = course.prompter.asked;
  const remembered = prompts.flatMap(({ id, remember, reply }) =>
    remember && reply !== undefined ? [[id, reply]] : [],
  );
  return {
    ...finished,
    people: course.people.found,
    library: [...course.library.values()],
    listed: [...known.keys()].filter((q) => course.questions[q].described),
    asks: prompts,
    remembered: { ...(Object.fromEntries(remembered) as Record<string, string>), ...course.remembered },
    files: [...summaries.values()],
  };
}

/** Reads labels that are only for scoring. They add nothing to the bank, so they cannot reach the method. */
export function readReference(file: InputFile, bank: Bank): { labels: Label[]; notices: string[] } {
  const { table, layout } = recognise(requireLabels(file));
  const course = new CourseDraft(bank.questions, {}, true);
  layout.read(table, course);
  const notices = [...course.notices, ...table.notices];
  return { labels: course.finish().labels, notices };
}

export function requireLabels(file: InputFile): InputFile {
  const { table, layout } = recognise(file);
  if (layout.kind !== 'labels')
    throw table.fault('labels are needed here, with the columns question, option and misconception.');
  return file;
}
