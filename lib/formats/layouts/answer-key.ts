import type { Layout } from '@/lib/formats/layout';
import { NUMBERED } from '@/lib/formats/quiz/item';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { cellAt, type Table } from '@/lib/formats/tables/table';
import { decideCodes, readGrid } from './grid';

const QUESTION = ['question', 'question_number', 'item', 'q', 'no', 'no.', 'number', '#'];
const KEY = [
  'correct_option',
  'key',
  'answer_key',
  'correct_answer',
  'right_answer',
  'answer',
  'correct',
  'solution',
];
const BESIDE = ['version', 'key_version', 'points', 'point_value', 'marks', ''];

/** Has nothing but questions and their keys. */
export function isKeyList(table: Table): boolean {
  const [question, key] = [table.find(...QUESTION), table.find(...KEY)];
  return (
    Math.min(question, key) >= 0 &&
    table.columns.every((column, at) => at === question || at === key || BESIDE.includes(column))
  );
}

/** A row per question of one quiz, to go with a grid. */
export const keyList: Layout = {
  name: 'Answer key',
  kind: 'questions',
  recognises: isKeyList,

  read(table, course) {
    const [questionAt, keyAt, versionAt] = [QUESTION, KEY, ['version', 'key_version']].map((names) =>
      table.find(...names),
    );
    const quiz = new Quiz(table, course);
    table.readCells((cells, row) => {
      const title = cellAt(cells, questionAt);
      if (!title) throw table.fault('question is empty.', row);
      quiz.item(title, title, cellAt(cells, versionAt).toUpperCase()).addKey(cellAt(cells, keyAt));
    });
    decideCodes(quiz.items);
    quiz.finish();
  },
};

/** The header of a grid with only its key below, labelled or not. */
export const keyRow: Layout = {
  name: 'Answer key',
  kind: 'questions',

  recognises(table) {
    if (table.header.filter((heading) => NUMBERED.test(heading)).length < 2) return false;
    const rows = table.sample();
    const isUnlabelled = rows.length === 1 && table.header.every((heading) => NUMBERED.test(heading));
    return isUnlabelled || (rows.length > 0 && rows.every((cells) => /^(answer )?key\b/i.test(cells[0])));
  },

  read(table, course) {
    if (!NUMBERED.test(table.header[0])) {
      readGrid(table, course);
      return;
    }
    const quiz = new Quiz(table, course);
    table.readCells((cells) =>
      table.header.forEach((title, at) => quiz.item(at, title).addKey(cellAt(cells, at))),
    );
    decideCodes(quiz.items);
    quiz.finish();
  },
};
