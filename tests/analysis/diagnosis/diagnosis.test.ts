import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bandOf } from '@/lib/analysis/diagnosis/bands';
import { chooseDiagnosticOptions } from '@/lib/analysis/diagnosis/diagnostic-options';
import { filter, smooth } from '@/lib/analysis/diagnosis/hidden-markov';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { averagePrecision, calibrationError } from '@/lib/analysis/metrics/forecasts';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { BLANK, selectStudents, SEVERAL_MARKS, wrongOptions } from '@/lib/data/dataset';
import { course, errors, traceOf, withFirstStudent } from './course';

const [options] = [...errors.values()].sort((a, b) => b.length - a.length);

test('the hidden-Markov core agrees with summing over every path', () => {
  const share = fc.double({ min: 0.01, max: 0.9, noNaN: true });
  const ratios = fc.array(fc.double({ min: 0.1, max: 10, noNaN: true }), { minLength: 1, maxLength: 6 });
  const property = fc.property(share, share, ratios, (start, leave, ratio) => {
    const steps = ratio.length;
    const paths = Array.from({ length: steps + 1 }, (_, stays) =>
      stays === 0
        ? 1 - start
        : start *
          (1 - leave) ** (stays - 1) *
          (stays < steps ? leave : 1) *
          ratio.slice(0, stays).reduce((a, b) => a * b),
    );
    const total = (weights) => weights.reduce((a, b) => a + b);
    const inState = new Float64Array(steps);
    filter(start, leave, Float64Array.from(ratio), 0, steps, inState);
    smooth(leave, 0, steps, inState);
    inState.forEach((probability, step) =>
      expect(probability).toBeCloseTo(total(paths.slice(step + 1)) / total(paths), 8),
    );
  });
  fc.assert(property, { seed: 1 });
});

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

test("a named error takes the run's other members only where it is supported", () => {
  const [one, two] = [{ option: 1 }, { option: 2, confidence: 0.9 }];
  expect(chooseDiagnosticOptions([one], [one, two], true)).toEqual({ options: [1, 2], tentative: false });
  expect(chooseDiagnosticOptions([one], [one, two], false)).toEqual({ options: [1], tentative: false });
  expect(chooseDiagnosticOptions([], [one, two], false)).toEqual({ options: [1, 2], tentative: true });
});

test('a doubtful member of a supported cluster counts against nobody, unless a person has labelled it', () => {
  const members = [
    { option: 1, confidence: 0.9 },
    { option: 2, confidence: 0.3 },
  ];
  expect(chooseDiagnosticOptions([], members, true).options).toEqual([1]);
  expect(chooseDiagnosticOptions([members[1]], members, true).options).toEqual([2, 1]);
});
