import { wrongReport, type Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { plainText } from '@/lib/formats/quiz/markup';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt, type Table } from '@/lib/formats/tables/table';

const STEM = /^(\d+):\s*/;

const classicColumns = ({ header }: Table) => [...header.keys()].filter((at) => STEM.test(header[at]));

/** Each question's `id: stem` column is followed by one whose heading is the points possible. */
const possibleAt = ({ header }: Table, at: number) => parseNumber(header.at(at + 1) ?? '');

function identityOf(table: Table, firstQuestion: number): Identity {
  const lead = [...table.columns.keys()].slice(0, firstQuestion);
  return new Identity(table, lead, {}, { tool: 'canvas', at: table.find('id') });
}

export const canvasClassic: Layout = {
  name: 'Canvas Student Analysis',
  kind: 'responses',
  quiz: true,

  recognises(table) {
    if (table.all(/^(answered_student_count|point_biserial.*|discrimination_?index)$/).length > 0)
      throw wrongReport(table, "Canvas's Item Analysis", 'Student Analysis');
    return classicColumns(table).some((at) => !Number.isNaN(possibleAt(table, at)));
  },

  read(table, course) {
    const columns = classicColumns(table);
    const identity = identityOf(table, columns[0]);
    const quiz = new Quiz(table, course);
    const items = columns.map((at) => {
      const heading = table.header[at];
      const item = quiz.item(
        at,
        plainText(heading.replace(STEM, '')) || `Canvas question ${heading.replace(/\D/g, '')}`,
      );
      item.possible = possibleAt(table, at);
      return item;
    });
    table.readCells((cells, row) => {
      quiz.addAttempt(identity.of(cells), row);
      columns.forEach((at, i) => {
        const cell = cellAt(cells, at);
        const points = Number.isNaN(items[i].possible) ? '' : cellAt(cells, at + 1);
        if (!cell && !points) return;
        const answer = quiz.answer(items[i], cell.replaceAll('\\,', ','), parseNumber(points));
        // Commas within an option are escaped, so only bare ones join several.
        if (cell.includes('\\,') && !/(?<!\\),/.test(cell)) answer.several = false;
      });
    });
    quiz.finish(/,/);
  },
};

const CHOICE = /^(choice|true.?false|)$/i;

/** Five columns per item. The third is headed by the stem and holds the answer. */
export const canvasNewQuizzes: Layout = {
  name: 'Canvas New Quizzes',
  kind: 'responses',
  quiz: true,
  recognises: (table) => table.has('itemid', 'itemtype', 'earnedpoints'),

  read(table, course) {
    const columns = table.all(/^itemid$/).filter((at) => table.columns.at(at + 3) === 'earnedpoints');
    const identity = identityOf(table, columns[0]);
    const quiz = new Quiz(table, course);
    table.readCells((cells, row) => {
      quiz.addAttempt(identity.of(cells), row);
      for (const at of columns) {
        const [id, type, cell, points] = [0, 1, 2, 3].map((i) => cellAt(cells, at + i));
        if (!id && !cell && !points) continue;
        const item = quiz.item(`${at} ${id}`, plainText(table.header[at + 2]) || `Canvas question ${id}`);
        if (CHOICE.test(type)) quiz.answer(item, plainText(cell), parseNumber(points));
        else item.omitted = 'not multiple choice with one answer';
      }
    });
    quiz.finish();
  },
};
