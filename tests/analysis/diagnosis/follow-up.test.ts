import { describe, expect, test } from 'vitest';
import { followUpQuiz } from '@/lib/analysis/diagnosis/follow-up';
import { likelyMistakes } from '@/lib/analysis/diagnosis/prediction';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { BLANK } from '@/lib/data/dataset';
import { errors, withFirstStudent } from './course';

const [options] = errors.values();

describe('looking ahead for a student who chose an error twice and has not met its other questions', () => {
  const changed = withFirstStudent(options, (chance, error) => (chance < 2 ? error : BLANK));
  const tracer = createTracer(changed);
  const traces = [...errors.values()].map((options) => tracer.trace({ options, tentative: false }));

  test('the follow-up quiz asks new questions about that error', () => {
    const quiz = followUpQuiz(traces, [0], 3);
    expect(new Set(quiz.map(({ question }) => question)).size).toBe(3);
    for (const { errors, answeredBy } of quiz) expect([errors.includes(0), answeredBy]).toEqual([true, 0]);
    expect(followUpQuiz(traces, [], 3)).toEqual([]);
  });

  test("the likeliest mistakes are that error's options, on unanswered questions only", () => {
    const mistakes = likelyMistakes(tracer, traces, 0);
    expect(mistakes).toHaveLength(options.length - 2);
    expect(mistakes.filter(({ option, error }) => !options.includes(option) || error !== 0)).toEqual([]);
  });
});
