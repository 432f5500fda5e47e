import { BLANK, locate, MARKED_RIGHT, MARKED_WRONG, SEVERAL_MARKS } from '@/lib/data/dataset';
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
