// Which of the files given are read, as what, and in which order.
import { createHash } from 'node:crypto';
import { group } from 'd3-array';
import { InputError } from '@/lib/data/input-error';
import { withArchivesAsTables } from './archive/tables';
import { piecesOf, type InputFile } from './containers/bytes';
import type { CourseDraft } from './course-draft';
import { KINDS, type Layout } from './layout';
import { isKeyList, keyList } from './layouts/answer-key';
import { mapped } from './layouts/long-table';
import { questions } from './layouts/questions';
import { naturally } from './matching/names';
import { NUMBERED } from './quiz/item';
import { papersOf } from './quiz/numbered-questions';
import { recognise, SHAPES, type Recognised } from './registry';
import { NotText } from './tables/header';
import type { Table } from './tables/table';
import { examples } from './wording';

/** A file to read. `table` is left out where each student has a file, since there may be a million. */
interface Input {
  file: InputFile;
  layout: Layout;
  table?: Table;
}

export function selectInputs(files: readonly InputFile[], course: CourseDraft): Input[] {
  const sorted = withArchivesAsTables(files, course.notices).sort(
    (a, b) => naturally(a.name, b.name) || a.bytes.length - b.bytes.length,
  );
  const inputs = [...group(sorted, ({ within }) => within)].flatMap(([within, inside]) =>
    within === undefined ? inside.map(inputOf) : fromContainer(within, inside, course),
  );
  const distinct = withoutTwins(inputs, course);
  for (const input of distinct) if (isKeyOfQuiz(input, distinct, course)) input.layout = keyList;
  const stage = ({ layout }: Input) => KINDS.indexOf(layout.kind);
  return distinct.sort((a, b) => stage(a) - stage(b) || naturally(a.file.name, b.file.name));
}

function inputOf(file: InputFile): Input {
  const { table, layout }: Recognised = recognise(file);
  return { file, layout, table: layout.namedByFile ? undefined : table };
}

/** Picks the tables of a folder, archive or workbook. Its notes and summaries are read only if it has nothing else. */
function fromContainer(within: string, files: InputFile[], course: CourseDraft): Input[] {
  const refusals: InputError[] = [];
  const inputs = files.flatMap((file) => {
    try {
      return inputOf(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
      return [];
    }
  });
  const known = inputs.filter(({ layout }) => layout !== mapped);
  // A tool's report repeats its answers on other sheets, which can look like grids.
  const report = known.find(({ file, layout }) => file.fillAt && layout.quiz && !SHAPES.includes(layout));
  const workbook = report?.file.name.replace(/[^/]*$/, '');
  const used = known.filter(
    ({ file, layout }) => !(workbook && file.name.startsWith(workbook) && SHAPES.includes(layout)),
  );
  if (!used.some(({ layout }) => layout.kind === 'responses')) {
    const refusal = refusals.find((error) => !(error instanceof NotText));
    if (refusal && used.length === 0) throw refusal;
    const tables = inputs.filter(({ layout, table }) => layout === mapped && (table?.header.length ?? 0) > 2);
    used.push(...tables.filter(({ table }) => table?.columns.join() === tables[0].table?.columns.join()));
    if (used.length === 0)
      throw new InputError(`${within}: it holds no table of answers, questions or labels.`);
  }
  const isUsed = new Set(used);
  const unused = inputs
    .filter((input) => !isUsed.has(input))
    .map(({ file }) => file.name.slice(within.length + 1));
  if (unused.length > 0)
    course.notices.push(
      `${within}: these sheets or files in it are not needed, or hold no table of answers, questions or labels: ${examples(unused, 20)}.`,
    );
  course.notices.push(...refusals.slice(0, 20).map(({ message }) => `Left out ${message}`));
  return used;
}

function withoutTwins(inputs: Input[], course: CourseDraft): Input[] {
  const twins = new Set<Input>();
  const comparable = inputs.filter(({ layout }) => !layout.namedByFile);
  for (const ofOneSize of group(comparable, ({ file }) => file.bytes.length).values()) {
    if (ofOneSize.length === 1) continue;
    for (const [first, ...others] of group(ofOneSize, ({ file }) => digestOf(file)).values()) {
      for (const other of others) {
        twins.add(other);
        course.notices.push(`${other.file.name} is the same as ${first.file.name}, and was read once.`);
      }
    }
  }
  return inputs.filter((input) => !twins.has(input));
}

function digestOf({ bytes }: InputFile): string {
  const hash = createHash('sha256');
  for (const piece of piecesOf(bytes)) hash.update(piece);
  return hash.digest('hex');
}

/** A questions.csv of nothing but Q1, Q2… and their keys may be one quiz's key, and not the course's Q1 and Q2. */
function isKeyOfQuiz({ layout, table }: Input, inputs: Input[], course: CourseDraft): boolean {
  if (layout !== questions || !table || !isKeyList(table)) return false;
  const ids = table.sample().map((cells) => cells[table.find('question')]);
  if (ids.length === 0 || !ids.every((id) => NUMBERED.test(id))) return false;
  const responses = inputs.filter((input) => input.layout.kind === 'responses');
  if (responses.length > 0) return responses.every((input) => input.layout.quiz);
  const awaited = [...papersOf(course).values()].some((paper) =>
    [...paper.values()].every(({ knownKey }) => !knownKey),
  );
  return awaited && !course.findQuestion(ids[0]);
}
