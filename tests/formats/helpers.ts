import { BLANK, locate, MARKED_RIGHT, MARKED_WRONG, rowsOf, SEVERAL_MARKS } from '@/lib/data/dataset';
import { topicOf } from '@/lib/data/import-prompts';
import { Spool } from '@/lib/formats/containers/bytes';
import { openContainers } from '@/lib/formats/containers/containers';
import { readCourse } from '@/lib/formats/read-course';

export const file = (text, name = 'file.csv') => ({ name, bytes: Buffer.from(text) });

export const read = (...texts) => readCourse(texts.map((text, i) => file(text, `${i + 1}.csv`)));

const NO_OPTION = {
  [BLANK]: 'blank',
  [SEVERAL_MARKS]: 'several',
  [MARKED_RIGHT]: 'right',
  [MARKED_WRONG]: 'wrong',
};

/** Every response as "student question option", in stored order. */
export function responsesOf({ data }) {
  return data.students.flatMap((student, s) =>
    Array.from(data.question.subarray(data.historyStart[s], data.historyStart[s + 1]), (q, i) => {
      const answer = data.answer[data.historyStart[s] + i];
      return `${student} ${data.questions[q].id} ${NO_OPTION[answer] ?? data.questions[q].options[answer].name}`;
    }),
  );
}

export const answersOf = (course) =>
  responsesOf(course).map((response) => response.split(' ').slice(2).join(' '));

export const keysOf = ({ data }) => data.questions.map(({ options, key }) => options[key]?.name);

export function labelsOf({ data, labels }) {
  return labels.map(({ option, misconception }) => {
    const place = locate(data, option);
    return `${place.question.id} ${place.option.name} ${misconception}`;
  });
}

/** A responses file in which one student after another answers Q1. */
export const answering = (...options) =>
  `student,question,option\n${options.map((option, i) => `s${i},Q1,"${option}"`).join('\n')}`;

/** By student, their responses as "question=option", oldest first. */
export function historiesOf({ data }) {
  const shown = (row) => {
    const { id, options } = data.questions[data.question[row]];
    return `${id}=${NO_OPTION[data.answer[row]] ?? options[data.answer[row]].name}`;
  };
  return Object.fromEntries(
    data.students.map((student, s) => [student, rowsOf(data, s).map(shown).join(' | ')]),
  );
}

/** As the dashboard and the command line read files: through their archives and workbooks. */
export async function open(files, context?) {
  const spool = new Spool();
  try {
    const { tables, images } = await openContainers(files, spool);
    return { ...readCourse(tables, [], context), images };
  } finally {
    spool.close();
  }
}

/** Reads texts with one reply to every prompt of each topic. */
export const replying = (replies, ...texts) =>
  readCourse(
    texts.map((text, i) => file(text, `${i + 1}.csv`)),
    [],
    { replies },
  );

export const promptsOf = ({ asks }) =>
  asks.filter(({ weight }) => weight !== 'optional').map(({ id }) => topicOf(id));
