import { group } from 'd3-array';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { simulate } from '@/lib/analysis/simulator/simulate';

export const course = simulate({
  seed: 5,
  students: 560,
  questions: 60,
  subjects: 2,
  errorsPerSubject: 5,
  twoOptionErrors: 0,
});

export const errors = new Map(
  [...group(course.labels, ({ misconception }) => misconception)].map(([name, own]) => [
    name,
    own.map(({ option }) => option),
  ]),
);

export function traceOf(data, options, tentative = false) {
  return createTracer(data).trace({ options, tentative });
}

/** The course with the first student answering correctly, but for their chances at one error. `answerAt` gets each chance's number and the error's position. */
export function withFirstStudent(options, answerAt) {
  const { data } = course;
  let chance = 0;
  const answer = data.answer.map((given, row) => {
    if (row >= data.historyStart[1]) return given;
    const q = data.question[row];
    const option = options.find((each) => data.questionOf[each] === q);
    const chosen = option === undefined ? undefined : answerAt(chance++, option - data.optionStart[q]);
    return chosen ?? data.questions[q].key;
  });
  return { ...data, answer };
}
