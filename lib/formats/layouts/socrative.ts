import type { Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt } from '@/lib/formats/tables/table';

const POINTS_BY_FILL = new Map<string | undefined, number>([
  ['DAF0DE', 1],
  ['F9CCCC', 0],
]);
const LETTERED = /^([A-J])\.(?:\s+(.*))?$/s;

/** Answers read `B. text`. Only a cell's colour shows if it is right, so in a CSV the key needs a full score. */
export const socrative: Layout = {
  name: 'Socrative',
  kind: 'responses',
  quiz: true,
  recognises: (table) =>
    table.columns[0] === 'student_name' &&
    (table.has('score_(%)') ||
      table.sample().some((cells) => cells.slice(4).some((cell) => LETTERED.test(cell)))),

  read(table, course) {
    const columns = [...table.columns.keys()].slice(4).filter((at) => table.header[at]);
    const identity = new Identity(
      table,
      [0, 1].filter((at) => at in table.columns),
    );
    const quiz = new Quiz(table, course);
    const items = columns.map((at) => Object.assign(quiz.item(at, table.header[at]), { possible: 1 }));

    table.readCells((cells, row) => {
      const respondent = identity.of(cells);
      if (!respondent.person && !columns.some((at) => LETTERED.test(cellAt(cells, at)))) {
        table.leaveOutRow(row, 'not a student');
        return;
      }
      quiz.addAttempt(respondent, row);
      const allRight =
        parseNumber(cellAt(cells, table.find('score_(#)'))) === columns.length &&
        /^(100%?|1)$/.test(cellAt(cells, table.find('score_(%)')));
      columns.forEach((at, i) => {
        const cell = cellAt(cells, at);
        const [letter, text] = [1, 2].map((group) => LETTERED.exec(cell)?.at(group));
        if (cell && !letter && !/^(true|false)$/i.test(cell)) items[i].omitted = 'not multiple choice';
        const points = POINTS_BY_FILL.get(table.file.fillAt?.(row, at)) ?? (allRight ? 1 : NaN);
        // Options can be shuffled, so the text counts where there is one.
        const answer = quiz.answer(items[i], text ?? letter ?? cell, cell ? points : NaN);
        if (text && /[,;\n]\s*[B-J]\. /.test(text)) answer.several = true;
      });
    });
    quiz.finish();
  },
};
