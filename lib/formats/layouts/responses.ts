import { z } from 'zod';
import { MARKED_RIGHT, MARKED_WRONG } from '@/lib/data/dataset';
import type { CourseDraft } from '@/lib/formats/course-draft';
import type { Layout } from '@/lib/formats/layout';
import { AnswerSpellings, type AnswerSpelling } from '@/lib/formats/matching/answer-spellings';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import * as cells from '@/lib/formats/tables/cells';
import type { Table } from '@/lib/formats/tables/table';
import { Timestamps } from '@/lib/formats/tables/timestamps';

const RIGHT = /^(1([.,]0+)?|true|t|yes|y|correct|right)$/i;
const WRONG = /^(0([.,]0+)?|false|f|no|n|incorrect|wrong)$/i;

const columns = {
  student: cells.id,
  question: cells.id,
  option: cells.text,
  timestamp: cells.text,
  order: cells.text.refine((cell) => !cell || Number.isFinite(orderOf(cell)), 'is not a number'),
  class: cells.name,
  correct: cells.text.refine((cell) => !cell || RIGHT.test(cell) || WRONG.test(cell), 'is not 1 or 0'),
  correct_option: cells.text,
  subjects: cells.text,
};

/** responses.csv: a row per response, with the option chosen or only whether it was correct. */
export const responses: Layout = {
  name: 'Misstep responses',
  kind: 'responses',
  recognises: (table) => table.has('student', 'question') && (table.has('option') || table.has('correct')),
  read: readResponseRows,
};

/** Converts another layout with a row per response into these columns. */
interface Adapter {
  adapt?: Parameters<Table['read']>[2];
  /** Called with each response's number in the log. */
  after?: (response: number, cells: string[]) => void;
}

export function readResponseRows(table: Table, course: CourseDraft, { adapt, after }: Adapter = {}) {
  const { log } = course;
  const schema = z.object(columns);
  const choices = new AnswerSpellings(table, 'option');
  const keys = new AnswerSpellings(table, 'correct_option');
  const stated = new Set<AnswerSpelling>();
  const marks = new Marks();
  const timestamps = new Timestamps(table, log, course.prompter);
  const given = course.classes.given('');
  const lastSubjects: (string | undefined)[] = [];

  table.read(
    schema,
    (values, row, raw) => {
      const question = course.question(values.question, table, row);
      const choice = choices.add(question, values.option, row);
      const spelling = values.correct ? marks.add(choice, RIGHT.test(values.correct)) : choice;
      const className = values.class ? course.classes.called(values.class) : given;
      const response = log.add(course.people.withId(values.student, className), spelling, table, row);
      if (values.timestamp) timestamps.set(response, values.timestamp, row);
      if (values.order) log.order.set(response, orderOf(values.order));
      if (className && values.class) log.class.set(response, log.classes.add(className) + 1);
      if (values.correct_option) stated.add(keys.add(question, values.correct_option, row));
      if (values.subjects && values.subjects !== lastSubjects[question.index]) {
        lastSubjects[question.index] = structuredClone(values.subjects);
        addSubjects(question, values.subjects);
      }
      after?.(response, raw);
    },
    adapt,
  );

  timestamps.settle();
  course.notices.push(...choices.resolve(), ...keys.resolve());
  for (const key of stated) key.question.stateKey(key.meaning);
  marks.resolve();
}

/** R writes 100000 as 1e+05. That is not accepted in timestamps, where a spreadsheet's 1.77E+12 has lost digits. */
function orderOf(cell: string): number {
  return /^\d([.,]\d+)?e[+-]?\d+$/i.test(cell) ? Number(cell.replace(',', '.')) : cells.parseNumber(cell);
}

function addSubjects({ details }: QuestionDraft, cell: string) {
  details.subjects = [...new Set([...details.subjects, ...cells.parseSubjects(cell)])];
}

/** The `correct` column. Beside an option it is evidence of the key; alone, it is the answer. */
class Marks {
  private readonly right = new Map<AnswerSpelling, AnswerSpelling>();
  private readonly wrong = new Map<AnswerSpelling, AnswerSpelling>();

  add(choice: AnswerSpelling, right: boolean): AnswerSpelling {
    const marked = right ? this.right : this.wrong;
    const spelling = marked.get(choice) ?? { ...choice, logged: undefined };
    marked.set(choice, spelling);
    return spelling;
  }

  /** Call once the choices are resolved. */
  resolve() {
    const choices = [...this.right.keys(), ...this.wrong.keys()];
    const withOptions = new Set(choices.filter(({ value }) => value).map(({ question }) => question));
    for (const [{ question, value, meaning }, spelling] of this.right) {
      if (typeof meaning === 'object') question.markedRight.add(meaning);
      spelling.meaning = value ? meaning : MARKED_RIGHT;
    }
    for (const [{ question, value, meaning }, spelling] of this.wrong) {
      if (typeof meaning === 'object') question.markedWrong.add(meaning);
      // If other responses to the question name an option, a wrong one without an option was left blank.
      spelling.meaning = value || withOptions.has(question) ? meaning : MARKED_WRONG;
    }
  }
}
