import type { CourseDraft } from '@/lib/formats/course-draft';
import type { Layout } from '@/lib/formats/layout';
import { shortHash } from '@/lib/formats/prompt-ids';
import { Identity } from '@/lib/formats/quiz/identity';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt, type Table } from '@/lib/formats/tables/table';

/** A question of a form, and the column of its points. */
interface Field {
  at: number;
  pointsAt: number;
}

const SCORE = /^(--|[\d.,]+) ?\/ ?\d/;

/**
 * Headings are translated, so a field is known by its shape: `title`, `title [Score]`, `title [Feedback]`. Where
 * columns have been deleted or moved, the points are known by their cells.
 */
function googleFields(table: Table): Field[] {
  const { columns } = table;
  const adds = (at: number, other = '') => other.startsWith(`${columns[at]}_[`) && other.endsWith(']');
  const bracketed = [...columns.keys()].filter((at) => columns[at].endsWith(']'));
  const rows = bracketed.length > 0 ? table.sample() : [];
  const scores = bracketed.filter((at) => rows.length > 0 && rows.every((cells) => SCORE.test(cells[at])));
  return [...columns.keys()].flatMap((at) => {
    const own = scores.filter((other) => adds(at, columns[other]));
    const asExported = adds(at, columns.at(at + 1)) && adds(at, columns.at(at + 2)) ? at + 1 : undefined;
    const pointsAt = asExported ?? own.find((other) => other > at) ?? own.at(-1);
    return pointsAt === undefined ? [] : { at, pointsAt };
  });
}

export const googleForms: Layout = {
  name: 'Google Forms',
  kind: 'responses',
  quiz: true,
  recognises: (table) => googleFields(table).length > 0,

  read(table, course) {
    const fields = googleFields(table);
    const lead = [...table.columns.keys()].slice(1, fields[0].at);
    const time = table.find('timestamp');
    const isOwn = (at: number) =>
      fields.some((field) => field.at === at || table.columns[at].startsWith(`${table.columns[field.at]}_[`));
    for (const [at, heading] of table.header.entries())
      if (at > fields[0].at && at !== time && heading && !isOwn(at))
        table.leaveOutColumn(heading, 'it has no column of points');
    readForm(table, course, fields, { lead, time: Math.max(time, 0), separator: /;/ });
  },
};

const POINTS = /^(points|punkte|punti|puntos|pontos|punten)\s*[-–:]\s*/i;

function microsoftFields({ header, columns }: Table): Field[] {
  const fields = header.flatMap((heading, pointsAt) => {
    const title = heading.replace(POINTS, '');
    const at = header
      .slice(0, pointsAt)
      .findLastIndex((other) => other.toLowerCase() === title.toLowerCase());
    // Excel numbers repeated headings, each in its own way.
    return title === heading || pointsAt === 0 ? [] : { at: at < 0 ? pointsAt - 1 : at, pointsAt };
  });
  return columns[0] === 'id' || columns.includes('completion_time') ? fields : [];
}

const MICROSOFT_OWN =
  /^(id|start_time|completion_time|total_points|quiz_feedback|last_modified_time|grade_posted_time|feedback_.*)$/;

export const microsoftForms: Layout = {
  name: 'Microsoft Forms',
  kind: 'responses',
  quiz: true,
  recognises: (table) =>
    microsoftFields(table).length > 0 || table.has('start_time', 'completion_time', 'email'),

  read(table, course) {
    const graded = microsoftFields(table);
    const time = table.has('completion_time') ? table.find('completion_time') : 2;
    const others = [...table.columns.keys()].filter(
      (at) =>
        table.header[at] &&
        at !== time &&
        !MICROSOFT_OWN.test(table.columns[at]) &&
        !graded.some((field) => field.at === at || field.pointsAt === at),
    );
    const fields = [...graded, ...others.map((at) => ({ at, pointsAt: -1 }))].sort((a, b) => a.at - b.at);
    readForm(table, course, fields, { lead: [], time, separator: /;/, listEnd: ';' });
  },
};

interface Form {
  /** Columns that are not form fields, but may name the student. */
  lead: number[];
  time: number;
  separator: RegExp;
  /** What the tool appends to the answer of a tick-box question. */
  listEnd?: string;
}

function readForm(
  table: Table,
  course: CourseDraft,
  fields: Field[],
  { lead, time, separator, listEnd }: Form,
) {
  const rows: { cells: string[]; row: number }[] = [];
  table.readCells((cells, row) => rows.push({ cells, row }));
  const scoreOf = (cells: string[], { pointsAt }: Field) =>
    cellAt(cells, pointsAt)
      .split('/')
      .map((part) => parseNumber(part.trim()));
  const isGraded = (field: Field) =>
    rows.some(({ cells }) => {
      const [points, possible] = scoreOf(cells, field);
      return possible > 0 || (!Number.isNaN(points) && possible !== 0);
    });
  const earned = (field: Field) => rows.some(({ cells }) => scoreOf(cells, field)[0] > 0);
  const graded = fields.filter(isGraded);
  const unearned = fields.filter((field) => !earned(field)).map(({ at }) => at);
  const identity = new Identity(table, [...lead, ...unearned], { time: [time] });
  if (!rows.some(({ cells }) => identity.of(cells).person))
    promptForNames(table, course, identity, [
      ...lead.slice(1),
      ...fields.filter((field) => !graded.includes(field)).map(({ at }) => at),
    ]);

  const quiz = new Quiz(table, course);
  const questions = fields.filter(({ at }) => !identity.columns.includes(at));
  const hasKeys = questions.some((field) => graded.includes(field));
  const items = questions.map((field) => {
    const item = quiz.item(field.at, table.header[field.at]);
    if (hasKeys && !graded.includes(field)) item.omitted = 'not graded';
    return item;
  });
  for (const { cells, row } of rows) {
    quiz.addAttempt(identity.of(cells), row);
    questions.forEach((field, i) => {
      const [points, possible] = scoreOf(cells, field);
      const cell = cellAt(cells, field.at);
      if (possible > 0) items[i].possible = possible;
      quiz.answer(items[i], cell, points);
    });
  }
  for (const item of items) {
    if (listEnd && item.given.length > 0 && item.given.every(({ value }) => value.endsWith(listEnd)))
      item.omitted ??= 'several options may be ticked';
  }
  quiz.finish(separator);
}

/** Prompts for the column of students' names, where no heading shows which it is. */
export function promptForNames(table: Table, { prompter }: CourseDraft, identity: Identity, among: number[]) {
  const others = among.filter((at) => !identity.columns.includes(at));
  if (others.length === 0) return;
  const reply = prompter.ask({
    id: `student:${shortHash(table.columns)}`,
    text: `${table.file.name}: which column names the students?`,
    choices: [
      ...others.map((at) => ({ value: `#${at + 1}`, label: table.header[at] })),
      { value: 'none', label: 'None: the quiz was anonymous' },
    ],
    assumed: 'none',
    weight: 'needed',
    remember: true,
  });
  if (reply?.startsWith('#')) identity.useForNames(Number(reply.slice(1)) - 1);
}
