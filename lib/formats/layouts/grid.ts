import type { CourseDraft } from '@/lib/formats/course-draft';
import { wrongReport, type Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { NUMBERED, type Item } from '@/lib/formats/quiz/item';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt, type Table } from '@/lib/formats/tables/table';
import { promptForNames } from './forms';

const KEY =
  /^(?:(?:answer[ _]?)?key|(?:correct|right)(?: answers?| options?)?|answers?|solutions?|master)(?:[ _:-]+(?:version )?\(?(\w{1,2})\)?)?:?$/i;
const SCORE =
  /^((total|raw|final)_?)?(score|total|points|marks?|grade|percent(age)?|%|result|rank)(_?\(.*\)|_?%)?$|^(n|num|number|percent)_?(in)?correct$/;
const LETTER = /^[a-ft]?$/i;

const keyLabel = (cells: string[]) =>
  cells
    .slice(0, 4)
    .map((cell) => KEY.exec(cell.trim()))
    .find(Boolean);
const isGoogleSheet = (table: Table) => table.columns[0] === 'timestamp' && table.has('score');

/** Bare numbers are question headings only if they increase, which a row of answers rarely does. */
const countUp = (headings: string[]) =>
  headings.every((heading) => /^\D/.test(heading)) ||
  headings.every((heading, i) => parseInt(heading) > (i > 0 ? parseInt(headings[i - 1]) : -1));

function columnsOf(table: Table, nameAt = -1) {
  const all = [...table.columns.keys()];
  const identity = new Identity(table, all);
  const isAnonymous = isGoogleSheet(table) || NUMBERED.test(table.header[0]) || identity.columns.includes(0);
  if (nameAt >= 0 || (!identity.namesAnyone && !isAnonymous)) identity.useForNames(Math.max(nameAt, 0));
  const rest = all.filter((at) => table.header[at] && !identity.columns.includes(at));
  const others = rest.filter((at) => !SCORE.test(table.columns[at]));
  const numbered = others.filter((at) => NUMBERED.test(table.header[at]));
  const questions = 2 * numbered.length > others.length ? numbered : others;
  return { identity, questions, numbered, unused: rest.filter((at) => !questions.includes(at)) };
}

/** Any table with a row per student and a column per question. It is tried last, as so much resembles it. */
export const grid: Layout = {
  name: 'Students by questions',
  kind: 'responses',
  quiz: true,

  recognises(table) {
    const { identity, questions, numbered } = columnsOf(table);
    if (questions.length === 0 || keyLabel(table.header.slice(0, 1))) return false;
    if (isGoogleSheet(table)) return true;
    const isNamed = new Identity(table, [...table.columns.keys()]).namesAnyone;
    const headings = questions.map((at) => table.header[at]);
    if (numbered.length === questions.length) return countUp(headings) && (isNamed || headings.length > 1);
    // This is a row of answers, so the real header is damaged or missing.
    if (headings.some((heading) => heading.length === 1) && !isNamed) return false;
    if (identity.columns.length + questions.length < table.header.length / 2) return false;

    const rows = table.sample();
    const lettered = questions.filter(
      (at) => rows.some((cells) => cells[at]) && rows.every((cells) => LETTER.test(cells[at])),
    );
    const worded = headings.filter((heading) => /\?|\s.*\s|\d\s*[-+×÷*/=]/.test(heading));
    return (
      rows.some((cells) => keyLabel(cells.slice(0, questions[0]))) ||
      (lettered.length > 1 && lettered.length >= 0.75 * questions.length) ||
      (isNamed && worded.length > 1 && 2 * worded.length > questions.length)
    );
  },

  read: (table, course) => readGrid(table, course),
};

/** `nameAt` is the students' column, where a user has said which it is. */
export function readGrid(table: Table, course: CourseDraft, nameAt?: number) {
  const { identity, questions: all, unused } = columnsOf(table, nameAt);
  if (isGoogleSheet(table) && !identity.namesAnyone) promptForNames(table, course, identity, all);
  const questions = all.filter((at) => !identity.columns.includes(at));
  for (const at of unused) table.leaveOutColumn(table.header[at], 'not a question');
  const quiz = new Quiz(table, course);
  const scoreAt = table.find('score');
  const byVersion = new Map<string, Item[]>();

  table.readCells((cells, row) => {
    const respondent = identity.of(cells);
    const key = keyLabel(cells.filter((_, at) => !questions.includes(at)));
    const version = (respondent.version || (key?.at(1) ?? '')).toUpperCase();
    const items = byVersion.get(version) ?? questions.map((at) => quiz.item(at, table.header[at], version));
    byVersion.set(version, items);
    if (key) {
      questions.forEach((at, i) =>
        items[i].addKey(cellAt(cells, at).replace(/^[a-k]$/, (letter) => letter.toUpperCase())),
      );
      return;
    }
    const [points, possible] = cellAt(cells, scoreAt)
      .split('/')
      .map((part) => parseNumber(part.trim()));
    const allRight = points === questions.length && possible === points;
    quiz.addAttempt(respondent, row);
    questions.forEach((at, i) => quiz.answer(items[i], cellAt(cells, at), allRight ? 1 : NaN));
  });

  const versions = [...byVersion.keys()].filter(Boolean);
  if (versions.length > 0 && byVersion.has('') && byVersion.get('')?.some(({ answers }) => answers.size > 0))
    throw table.fault(
      'it has several versions of the test, but some students have none. Give each theirs in a column "Version".',
    );
  if (holdsScores(quiz.items, course))
    throw wrongReport(table, 'a table of points', 'the report that has the option each student chose');
  decideCodes(quiz.items);
  quiz.finish(isGoogleSheet(table) ? /, / : /[;|]/);
}

/** Options are counted from 1, so columns of small numbers with zeros and no key are points. */
function holdsScores(items: Item[], course: CourseDraft): boolean {
  const isPoints = ({ given }: Item) => given.every(({ value }) => parseNumber(value) <= 5 || value === '-');
  const hasZero = ({ given }: Item) => given.some(({ value }) => parseNumber(value) === 0);
  const keyed =
    items.some(({ keys }) => keys.size > 0) || course.questions.some(({ described }) => described);
  return (
    !keyed && items.length > 0 && items.every(isPoints) && 2 * items.filter(hasZero).length >= items.length
  );
}

/** Decides which items are answered by letter or number. Numbers stand for options only if every item uses them. */
export function decideCodes(items: Item[]) {
  const numbers = items.every((item) => item.isWrittenIn('number'));
  for (const item of items) item.coded = numbers || item.isWrittenIn('letter');
  const coded = items.filter((item) => item.coded);
  const keyed = items.filter(({ keys }) => keys.size > 0);
  for (const item of items) {
    if (
      item.keys.size === 0 &&
      !item.coded &&
      !item.numbered &&
      2 * Math.max(coded.length, keyed.length) > items.length
    )
      item.omitted = 'not a question';
  }
}
