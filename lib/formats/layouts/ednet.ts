import { BLANK, MAX_OPTIONS } from '@/lib/data/dataset';
import { numberOf } from '@/lib/formats/cells';
import type { Layout } from '@/lib/formats/layout';
import type { Mention } from '@/lib/formats/mentions';
import { findByName } from '@/lib/formats/option-names';
import { cellAt } from '@/lib/formats/table';
import { quote, stemOf } from '@/lib/formats/wording';
import { readQuestions } from './questions';

/** By question and letter. There is a file per student, so they share these. */
const sharedMentions = () => new Map<string, Mention>();

export const ednetStudent: Layout = {
  name: 'EdNet KT1',
  kind: 'responses',
  namedByFile: true,
  recognises: (table) =>
    table.has('timestamp', 'solving_id', 'question_id', 'user_answer') &&
    table.all(/^(user|student)_?id$/).length === 0,

  read(table, course) {
    const { log } = course;
    const mentions = course.between(sharedMentions);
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
      let mention = mentions.get(`${value} ${id}`);
      if (!mention) {
        if (!/^\S{1,100}$/.test(id)) throw table.fault(`question_id ${quote(id)} is not an id.`, row);
        const question = course.question(id, table, row);
        const known = findByName(question.options, value);
        if (!/^[A-J]?$/.test(value) || (!known && question.options.length === MAX_OPTIONS))
          throw table.fault(`user_answer ${quote(value)} is not an option's letter.`, row);
        mention = {
          question,
          value,
          row,
          rows: 0,
          meaning: value ? (known ?? question.addOption(value)) : BLANK,
        };
        mentions.set(`${value} ${question.id}`, mention);
      }
      const student = course.people.withId(stemOf(table.file.name));
      log.time.set(log.add(student, mention, table, row), numberOf(time));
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
