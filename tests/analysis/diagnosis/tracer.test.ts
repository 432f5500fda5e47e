import { describe, expect, test } from 'vitest';
import { bandOf } from '@/lib/analysis/diagnosis/bands';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { averagePrecision, calibrationError } from '@/lib/analysis/metrics/forecasts';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { BLANK, selectStudents, SEVERAL_MARKS, wrongOptions } from '@/lib/data/dataset';
import { course, errors, traceOf, withFirstStudent } from './course';

const [options] = [...errors.values()].sort((a, b) => b.length - a.length);

test('diagnoses rank and forecast who truly holds an error', () => {
  const tracer = createTracer(course.data);
  const holds = new Set(
    course.truth.holdings
      .filter(({ holds }) => holds)
      .map(({ student, misconception }) => `${student} ${misconception}`),
  );
  const forecasts = [...errors].flatMap(([name, options]) =>
    tracer.trace({ options, tentative: false }).diagnoses.map(({ student, probability }) => ({
      probability,
      outcome: holds.has(`${student} ${name}`),
    })),
  );
  const likely = forecasts.filter(({ probability }) => probability >= 0.7);
  expect(averagePrecision(forecasts)).toBeGreaterThan(0.8);
  expect(likely.filter(({ outcome }) => outcome).length / likely.length).toBeGreaterThan(0.8);
  expect(calibrationError(forecasts)).toBeLessThan(0.03);
});

test('arbitrary labels on a course without errors accuse next to nobody', () => {
  const { data } = simulate({ errorsPerSubject: 0, students: 560, questions: 60, unevenTeaching: 0.7 });
  const tracer = createTracer(data);
  const diagnoses = [0, 1, 2, 3, 4, 5].flatMap(
    (name) =>
      tracer.trace({ options: wrongOptions(data).filter((option) => option % 17 === name), tentative: false })
        .diagnoses,
  );
  expect(diagnoses.filter(({ probability }) => probability >= 0.7).length / diagnoses.length).toBeLessThan(
    0.01,
  );
});

describe("one student's band", () => {
  const first = (answerAt, tentative?) =>
    traceOf(withFirstStudent(options, answerAt), options, tentative).diagnoses[0];

  test.each([
    ['likely', 'always chooses it', (_, error) => error],
    [
      'likely',
      'took it up after a clean record',
      (chance, error) => (chance >= options.length - 3 ? error : undefined),
    ],
    ['overcome', 'chose it at first and then stopped', (chance, error) => (chance < 4 ? error : undefined)],
    ['unlikely', 'never chooses it', () => undefined],
    ['unlikely', 'slipped once', (chance, error) => (chance === 3 ? error : undefined)],
    ['unclear', 'chose it on their only chance', (chance, error) => (chance === 0 ? error : BLANK)],
  ])('is %s when the student %s', (band, _, answerAt) => {
    expect(bandOf(first(answerAt))).toBe(band);
  });

  test('counts no blank and no double mark as a chance', () => {
    expect(first((chance, error) => [error, BLANK, SEVERAL_MARKS, error][chance] ?? BLANK)).toMatchObject({
      picked: 2,
      chances: 2,
    });
  });

  test('is never likely for an error that nothing backs', () => {
    expect(bandOf(first((_, error) => error, true))).toBe('possible');
  });

  test('is never likely on one question, however often it is repeated', () => {
    const data = withFirstStudent(options, (_, error) => error);
    const q = data.questionOf[options[0]];
    const repeated = {
      ...data,
      question: data.question.slice().fill(q, 0, 60),
      answer: data.answer.fill(options[0] - data.optionStart[q], 0, 60),
    };
    expect(traceOf(repeated, options).diagnoses[0]).toMatchObject({
      picked: 60,
      probability: expect.toSatisfy((p) => p < 0.7),
    });
  });
});

test('a timeline ends at the diagnosis', () => {
  const trace = traceOf(course.data, options);
  for (const diagnosis of trace.diagnoses.slice(0, 20)) {
    const steps = trace.timeline(diagnosis.student);
    expect(steps.at(-1)).toMatchObject(diagnosis);
    expect(steps.filter(({ chose }) => chose)).toHaveLength(diagnosis.picked);
  }
});

test('one class with ten labelled questions gets an answer', () => {
  const data = withFirstStudent(options, (_, error) => error);
  const { diagnoses } = traceOf(selectStudents(data, [...Array(28).keys()]), options.slice(0, 10));
  expect(bandOf(diagnoses[0])).toBe('likely');
  expect(diagnoses.filter((each) => bandOf(each) === 'unlikely').length).toBeGreaterThan(14);
});

test('a label on the key is dormant', () => {
  expect(traceOf(course.data, [course.data.questions[0].key]).diagnoses).toEqual([]);
});
