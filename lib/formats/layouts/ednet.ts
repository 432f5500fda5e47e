import { BLANK, MAX_OPTIONS } from '@/lib/data/dataset';
import type { Layout } from '@/lib/formats/layout';
import type { AnswerSpelling } from '@/lib/formats/matching/answer-spellings';
import { findByName } from '@/lib/formats/matching/option-names';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt } from '@/lib/formats/tables/table';
import { quote, stemOf } from '@/lib/formats/wording';
import { readQuestions } from './questions';

/** Spellings by question and letter. Each student has their own file, so all files share one map. */
const sharedSpellings = () => new Map<string, AnswerSpelling>();

export const ednetStudent: Layout = {
  name: 'EdNet KT1',
  kind: 'responses',
  namedByFile: true,
  recognises: (table) =>
    table.has('timestamp', 'solving_id', 'question_id', 'user_answer') &&
    table.all(/^(user|student)_?id$/).length === 0,

  read(table, course) {
    const { log } = course;
    const spellings = course.between(sharedSpellings);
    const [timeAt, questionAt, answerAt] = ['timestamp', 'question_id', 'user_answer'].map((name) =>
      table.find(name),
    );
    table.readCells((cells, row) => {
      const [id, value, time] = [
        cellAt(cells, questionAt),
        cellAt(cells, answerAt).toUpperCase(),
        cellAt(cells, timeAt),
      ];
      if (!/^\d{12,13}$/.test(time))
        throw table.fault(`timestamp ${quote(time)} is not Unix time in milliseconds.`, row);
      let spelling = spellings.get(`${value} ${id}`);
      if (!spelling) {
        if (!/^\S{1,100}$/.test(id)) throw table.fault(`question_id ${quote(id)} is not an id.`, row);
        const question = course.question(id, table, row);
        const known = findByName(question.options, value);
        if (!/^[A-J]?$/.test(value) || (!known && question.options.length === MAX_OPTIONS))
          throw table.fault(`user_answer ${quote(value)} is not an option's letter.`, row);
        spelling = {
          question,
          value,
          row,
          rows: 0,
          meaning: value ? (known ?? question.addOption(value)) : BLANK,
        };
        spellings.set(`${value} ${question.id}`, spelling);
      }
      const student = course.people.withId(stemOf(table.file.name));
      log.time.set(log.add(student, spelling, table, row), parseNumber(time));
    });
  },
};

export const ednetQuestions: Layout = {
  name: 'EdNet questions',
  kind: 'questions',
  recognises: (table) => table.has('question_id', 'bundle_id', 'correct_answer'),

  read(table, course) {
    table.rename({
      question: table.find('question_id'),
      correct_option: table.find('correct_answer'),
      subjects: table.find('tags'),
    });
    readQuestions(table, course, (record) => {
      record.subjects = record.subjects === '-1' ? '' : record.subjects.replaceAll(';', '|');
      return undefined;
    });
  },
};
