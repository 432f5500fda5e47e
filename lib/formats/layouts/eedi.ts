// The data sets of Eedi's two competitions: NeurIPS 2020, and Mining Misconceptions in Mathematics of 2024.
import { Column } from '@/lib/formats/column';
import type { Layout } from '@/lib/formats/layout';
import { findByName, nameOf } from '@/lib/formats/matching/option-names';
import { parseNumber, tidy } from '@/lib/formats/tables/cells';
import { readDate } from '@/lib/formats/tables/dates';
import { cellAt } from '@/lib/formats/tables/table';
import { count, quote } from '@/lib/formats/wording';
import { readQuestions } from './questions';
import { readResponseRows } from './responses';

/** Each answer's metadata, indexed by AnswerId, which counts from 0. */
const answerDetails = () => ({
  time: new Column(Float64Array, NaN),
  class: new Column(Int32Array, 0),
  classes: [''],
});
const MOST_ANSWER_ID = 100_000_000;
const subjectsById = () => new Map<string, { name: string; parent: string }>();
const misconceptionNames = () => new Map<string, string>();

/** Pandas writes whole numbers with a point in a column that has gaps. */
const whole = (cell: string) => cell.replace(/[.,]0$/, '');
const lettered = (cell: string) => (/^[1-4]$/.test(whole(cell)) ? nameOf(Number(cell[0]), 'letter') : cell);

export const eediAnswers: Layout = {
  name: 'Eedi 2020 answers',
  kind: 'responses',
  recognises: (table) =>
    table.has('questionid', 'userid', 'answerid') && table.find('answervalue', 'iscorrect') >= 0,

  read(table, course) {
    const details = course.between(answerDetails);
    const answerAt = table.find('answerid');
    const { log } = course;
    table.rename({
      student: table.find('userid'),
      question: table.find('questionid'),
      option: table.find('answervalue'),
      correct_option: table.find('correctanswer'),
      correct: table.has('answervalue', 'correctanswer') ? -1 : table.find('iscorrect'),
    });
    readResponseRows(table, course, {
      adapt(record, cells) {
        record.option = lettered(record.option);
        record.correct_option = lettered(record.correct_option);
        if (details.class.used)
          record.class = details.classes[details.class.get(parseNumber(cellAt(cells, answerAt)))];
        return undefined;
      },
      after(response, cells) {
        if (details.time.used) log.time.set(response, details.time.get(parseNumber(cellAt(cells, answerAt))));
      },
    });
    for (const question of course.questions)
      if (question.touched && !question.listed) question.addLettersUpTo(4);
  },
};

export const eediAnswerMetadata: Layout = {
  name: 'Eedi 2020 answer metadata',
  kind: 'metadata',
  recognises: (table) => table.has('answerid', 'dateanswered') && !table.has('questionid'),

  read(table, course) {
    const details = course.between(answerDetails);
    const [idAt, dateAt, groupAt] = ['answerid', 'dateanswered', 'groupid'].map((name) => table.find(name));
    const classes = new Map<string, number>([['', 0]]);
    table.readCells((cells, row) => {
      const [id, date, group] = [cellAt(cells, idAt), cellAt(cells, dateAt), cellAt(cells, groupAt)];
      if (!id) {
        table.leaveOutRow(row, 'no AnswerId');
        return;
      }
      const [answer, { dayFirst, monthFirst }] = [parseNumber(id), readDate(date)];
      if (!Number.isInteger(answer) || answer < 0 || answer > MOST_ANSWER_ID)
        throw table.fault(
          `AnswerId ${quote(id)} is not a whole number up to ${MOST_ANSWER_ID.toLocaleString('en')}.`,
          row,
        );
      if (date && dayFirst !== monthFirst)
        throw table.fault(
          `DateAnswered ${quote(date)} is not written like 2026-03-02 14:05. Use Eedi's own file.`,
          row,
        );
      if (!classes.has(group))
        classes.set(structuredClone(group), details.classes.push(tidy(whole(group))) - 1);
      details.time.set(answer, dayFirst);
      details.class.set(answer, classes.get(group) ?? 0);
    });
  },
};

export const eediSubjects: Layout = {
  name: 'Eedi 2020 subjects',
  kind: 'metadata',
  recognises: (table) => table.has('subjectid', 'name', 'parentid'),

  read(table, course) {
    const places = ['subjectid', 'name', 'parentid'].map((name) => table.find(name));
    table.readCells((cells) => {
      const [id, name, parent] = places.map((at) => tidy(cellAt(cells, at)));
      course.between(subjectsById).set(id, { name, parent: whole(parent) });
    });
  },
};

/** Lists a question's whole path through the tree of subjects. Only the leaves tell questions apart. */
export const eediQuestionMetadata: Layout = {
  name: 'Eedi 2020 question metadata',
  kind: 'subjects',
  recognises: (table) =>
    table.has('questionid', 'subjectid') && !table.has('questiontext') && !table.has('userid'),

  read(table, course) {
    const known = course.between(subjectsById);
    const [questionAt, subjectsAt] = [table.find('questionid'), table.find('subjectid')];
    table.readCells((cells, row) => {
      const question = course.findQuestion(cellAt(cells, questionAt));
      const ids = cellAt(cells, subjectsAt).match(/\d+/g) ?? [];
      const leaves = ids.filter((id) => !ids.some((other) => known.get(other)?.parent === id));
      if (question)
        question.details.subjects = [...new Set(leaves.map((id) => known.get(id)?.name ?? `Subject ${id}`))];
      else table.leaveOutRow(row, 'nobody answered the question');
    });
    if (known.size === 0)
      course.notices.push(`${table.file.name}: add subject_metadata.csv for the subjects' names.`);
  },
};

export const eediStudents: Layout = {
  name: 'Eedi 2020 student metadata',
  kind: 'metadata',
  recognises: (table) => table.has('userid', 'gender', 'dateofbirth'),
  read(table, course) {
    course.notices.push(`${table.file.name}: left out, as Misstep keeps no personal details.`);
  },
};

export const eediMisconceptions: Layout = {
  name: 'Eedi 2024 misconceptions',
  kind: 'metadata',
  recognises: (table) => table.has('misconceptionid', 'misconceptionname'),

  read(table, course) {
    const [idAt, nameAt] = [table.find('misconceptionid'), table.find('misconceptionname')];
    table.readCells((cells) =>
      course.between(misconceptionNames).set(whole(cellAt(cells, idAt)), tidy(cellAt(cells, nameAt))),
    );
  },
};

const LETTERS = ['a', 'b', 'c', 'd'];

export const eediQuestions: Layout = {
  name: 'Eedi 2024 questions',
  kind: 'questions',
  recognises: (table) => table.has('questionid', 'correctanswer', 'questiontext', 'answeratext'),

  read(table, course) {
    const names = course.between(misconceptionNames);
    const labelsAt = LETTERS.map((letter) => table.find(`misconception${letter}id`));
    const labels: { id: string; letter: string; number: string }[] = [];
    table.rename({
      question: table.find('questionid'),
      correct_option: table.find('correctanswer'),
      subjects: table.find('subjectname'),
      text: table.find('questiontext'),
      ...Object.fromEntries(LETTERS.map((letter) => [`option_${letter}`, table.find(`answer${letter}text`)])),
    });
    readQuestions(table, course, ({ question: id }, cells) => {
      LETTERS.forEach((letter, i) => {
        const number = whole(cellAt(cells, labelsAt[i]));
        if (/^\d+$/.test(number)) labels.push({ id, letter, number });
      });
      return undefined;
    });

    for (const { id, letter, number } of labels) {
      const question = course.findQuestion(id);
      const meaning = question && findByName(question.options, letter);
      const misconception = names.get(number) || `Misconception ${number}`;
      if (meaning)
        course.labels.push({
          spelling: { question, value: letter, row: 0, rows: 1, meaning },
          misconception,
        });
    }
    const unnamed = labels.filter(({ number }) => !names.has(number)).length;
    if (unnamed > 0)
      course.notices.push(
        `${table.file.name}: add misconception_mapping.csv for the names of ${count(unnamed, 'label')}.`,
      );
  },
};
