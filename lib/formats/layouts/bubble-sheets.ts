// Scanned papers. A question's number is its place on one version of the paper, with that version's key.
import type { CourseDraft } from '@/lib/formats/course-draft';
import { wrongReport, type Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt, type Table } from '@/lib/formats/tables/table';

export const zipGrade: Layout = {
  name: 'ZipGrade',
  kind: 'responses',
  quiz: true,

  recognises(table) {
    if (table.has('quiz_name', 'num_correct') && table.all(/^stu_?\d+$/).length === 0)
      throw wrongReport(
        table,
        "ZipGrade's standard format",
        'the CSV in Full Format, with student responses',
      );
    return table.all(/^stu_?\d+$/).length > 0 && table.all(/^prikey_?\d+$/).length > 0;
  },

  read: (table, course) =>
    readSheets(table, course, /^stu_?(\d+)$/, (n) => table.find(`prikey${n}`, `prikey_${n}`)),
};

const GRADESCOPE = /^question_(\d+)_student_response(?:s|\(s\))?$/;

export const gradescope: Layout = {
  name: 'Gradescope',
  kind: 'responses',
  quiz: true,

  recognises(table) {
    if (table.has('total_score', 'max_points', 'status') && table.all(GRADESCOPE).length === 0)
      throw wrongReport(table, "Gradescope's grades", 'Download Responses, from a bubble sheet assignment');
    return table.all(GRADESCOPE).length > 0;
  },

  read: (table, course) =>
    readSheets(table, course, GRADESCOPE, (n) => table.find(`question_${n}_correct_response`)),
};

function readSheets(
  table: Table,
  course: CourseDraft,
  answers: RegExp,
  keyColumn: (number: string) => number,
) {
  const questions = table.all(answers).map((at) => {
    const number = table.columns[at].replace(answers, '$1');
    return { at, number, keyAt: keyColumn(number) };
  });
  const identity = new Identity(table, [...table.columns.keys()]);
  const [titleAt, statusAt] = [table.find('quizname', 'quiz_name'), table.find('status')];
  const quizzes = new Map<string, Quiz>();

  table.readCells((cells, row) => {
    if (/^missing$/i.test(cellAt(cells, statusAt))) {
      table.leaveOutRow(row, 'no sheet was scanned');
      return;
    }
    const title = cellAt(cells, titleAt);
    const quiz = quizzes.get(title) ?? Object.assign(new Quiz(table, course), { title });
    const respondent = identity.of(cells);
    quizzes.set(title, quiz);
    quiz.addAttempt(respondent, row);
    for (const { at, number, keyAt } of questions) {
      const [cell, key] = [cellAt(cells, at), cellAt(cells, keyAt)];
      // Not scanned, or not on this version of the paper.
      if (cell === '--' || (!cell && !key && keyAt >= 0)) continue;
      const item = quiz.item(at, `Q${number}`, respondent.version.toUpperCase());
      item.coded = true;
      item.addKey(key === '--' ? '' : key.toUpperCase());
      quiz.answer(item, cell);
    }
  });
  for (const quiz of quizzes.values()) {
    for (const item of quiz.items)
      if (!item.isWrittenIn('letter') && !item.isWrittenIn('number')) item.omitted = 'not multiple choice';
    quiz.finish();
  }
}

/** No header. The first row is the key, with the number of questions in its third cell; ids are in the second. */
export const scantron: Layout = {
  name: 'Scantron',
  kind: 'responses',
  quiz: true,

  recognises({ header }) {
    const keys = header.slice(3).filter(Boolean);
    return (
      keys.length > 1 &&
      parseNumber(header[2]) === keys.length &&
      keys.every((key) => /^[a-e1-5]$/i.test(key))
    );
  },

  read(table, course) {
    const identity = new Identity(table, [], { id: [1] });
    const quiz = new Quiz(table, course);
    const items = table.header.slice(3, 3 + parseNumber(table.header[2])).map((key, i) => {
      const item = quiz.item(i, `Q${i + 1}`);
      item.coded = true;
      item.addKey(key);
      return item;
    });
    table.readCells((cells, row) => {
      quiz.addAttempt(identity.of(cells), row);
      items.forEach((item, i) => quiz.answer(item, cellAt(cells, 3 + i)));
    });
    quiz.finish();
  },
};
