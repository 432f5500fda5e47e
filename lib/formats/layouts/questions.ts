import { z } from 'zod';
import { MAX_OPTIONS, type Option } from '@/lib/data/dataset';
import type { CourseDraft } from '@/lib/formats/course-draft';
import type { Layout } from '@/lib/formats/layout';
import { AnswerSpellings, type AnswerSpelling } from '@/lib/formats/matching/answer-spellings';
import {
  codeOf,
  findByName,
  findByText,
  nameOf,
  ordinalOf,
  sharedCode,
} from '@/lib/formats/matching/option-names';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import * as cells from '@/lib/formats/tables/cells';
import type { Table } from '@/lib/formats/tables/table';
import { quote } from '@/lib/formats/wording';

const OPTION_COLUMN = /^option_?([a-z]|\d+)$/;

const columns = {
  question: cells.id,
  correct_option: cells.text,
  subjects: cells.text,
  text: cells.text,
  image: cells.text,
  option_names: z.string(),
};

/** questions.csv: a row per question. */
export const questions: Layout = {
  name: 'Misstep questions',
  kind: 'questions',
  recognises: (table) => table.has('question', 'correct_option') && !table.has('student'),
  read: readQuestions,
};

export function readQuestions(table: Table, course: CourseDraft, adapt?: Parameters<Table['read']>[2]) {
  const optionColumns = table.columns.filter((column) => OPTION_COLUMN.test(column));
  const optionNames = optionColumns.map((column) => column.replace(OPTION_COLUMN, '$1').toUpperCase());
  const schema = z.object({
    ...Object.fromEntries(optionColumns.map((column) => [column, cells.text])),
    ...columns,
  });
  const keys = new AnswerSpellings(table, 'correct_option');
  const stated: AnswerSpelling[] = [];
  const knownByText = course.questionsKnownByText();
  const described = new Map<QuestionDraft, { wording: string; row: number }>();

  table.read(
    schema,
    (values, row) => {
      const question = course.question(values.question, table, row);
      const texts = optionColumns.map((column) => (values as Record<string, string>)[column]);
      const wording = JSON.stringify([values.text, ...texts].filter(Boolean));
      const earlier = described.get(question);
      if (earlier && wording !== '[]' && earlier.wording !== wording) {
        throw table.fault(
          `question ${quote(question.id)} is also in row ${earlier.row}, with other text.`,
          row,
        );
      }
      if (wording !== '[]') described.set(question, { wording, row });

      const worded = listedOptions(optionNames, texts);
      const named = namedOptions(values.option_names, worded);
      const listed = named ?? worded;
      const lettered = listed.some(({ text }) => text);
      const stray = lettered && knownByText.has(question) && nameByLetter(question, listed);
      if (stray) {
        const answer = `the earlier answer ${quote(stray.name)} to question ${quote(question.id)}`;
        throw table.fault(`${answer} must be the text of exactly one of the options here.`, row);
      }
      if (lettered) knownByText.delete(question);
      if (named) question.named = true;
      addListed(question, listed);
      if (question.options.length > MAX_OPTIONS) {
        throw table.fault(`question ${quote(question.id)} has more than ${MAX_OPTIONS} options.`, row);
      }
      const { details } = question;
      if (values.subjects) details.subjects = cells.parseSubjects(values.subjects);
      if (values.text) details.text = values.text.normalize();
      if (values.image) details.image = values.image;
      stated.push(keys.add(question, values.correct_option, row));
    },
    adapt,
  );

  course.notices.push(...keys.resolve());
  for (const key of stated) key.question.stateKey(key.meaning);
  // If all questions with wording have the same number of options, those without wording get that number too.
  const all = stated.map(({ question }) => question);
  const sizes = new Set(all.filter(({ listed }) => listed).map(({ options }) => options.length));
  if (sizes.size === 1)
    for (const question of all)
      if (!question.listed && !question.named) question.addLettersUpTo([...sizes][0]);
}

/** An empty cell before the last text is an option too, such as a picture. */
function listedOptions(names: string[], texts: string[]): Option[] {
  return texts
    .slice(0, texts.findLastIndex(Boolean) + 1)
    .map((text, i) => ({ name: names[i], ...(text && { text: text.normalize() }) }));
}

/** The options in an `option_names` cell. Undefined if it is empty, or if the row has wording for other options. */
function namedOptions(cell: string, worded: Option[]): Option[] | undefined {
  const names = [...new Set(cell.split('\n').map(cells.tidy))].filter(Boolean);
  if (names.length === 0 || worded.some(({ name, text }) => text && !names.includes(name))) return undefined;
  return names.map((name) => worded.find((option) => option.name === name) ?? { name });
}

/**
 * Responses that came before their questions may have named the options by their text. Those options now
 * get their letters. Returns an option that gets none, since it would count as wrong even if it is the key.
 */
function nameByLetter({ options }: QuestionDraft, listed: Option[]): Option | undefined {
  const taken = new Set<Option>();
  for (const option of options) {
    const matches = findByText(listed, option.name);
    if (matches.length !== 1 || taken.has(matches[0])) return option;
    taken.add(matches[0]);
    option.name = matches[0].name;
  }
}

function addListed(question: QuestionDraft, listed: Option[]) {
  const known = [...question.options];
  const code = sharedCode(known);
  for (const { name, text } of listed) {
    const option =
      findByName(known, name) ??
      question.addOption(code && codeOf(name) ? nameOf(ordinalOf(name), code) : name);
    if (text) option.text = text;
  }
}
