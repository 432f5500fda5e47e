import { describe, expect, test } from 'vitest';
import { describingItems } from '@/lib/analysis/statistics/item-statistics';
import { selectStudents } from '@/lib/data/dataset';
import { ByQuestion } from '@/lib/data/responses';
import { finished } from '@/lib/data/steps';
import { course } from '../diagnosis/course';

const { data } = course;

describe("a question's statistics", () => {
  function everyQuestion(course) {
    const { statistics, levelsOf } = finished(describingItems(new ByQuestion(course)));
    return statistics.map((each, q) => ({ ...each, levels: levelsOf(q) }));
  }

  test('show the key rising with ability, and flag no right key', () => {
    everyQuestion(data).forEach(({ levels, options, answers, probableKey }, q) => {
      const { key } = data.questions[q];
      expect(levels[4].shares[key]).toBeGreaterThan(levels[0].shares[key]);
      expect([answers, options.reduce((sum, { picked }) => sum + picked, 0), probableKey]).toEqual([
        560,
        560,
        undefined,
      ]);
    });
  });

  test('point to the right key where it was entered wrongly', () => {
    const questions = data.questions.map((question, q) =>
      q < 5 ? { ...question, key: (question.key + 1) % 4 } : question,
    );
    const flagged = everyQuestion({ ...data, questions }).flatMap(({ probableKey }) => probableKey ?? []);
    expect(flagged).toEqual(data.questions.slice(0, 5).map(({ key }) => key));
  });

  test('flag an option that nobody picks, but not on a handful of answers', () => {
    const { key } = data.questions[0];
    const avoided = {
      ...data,
      answer: data.answer.map((given, row) =>
        data.question[row] === 0 && given === (key + 1) % 4 ? key : given,
      ),
    };
    expect(everyQuestion(avoided)[0].unused).toEqual([(key + 1) % 4]);
    expect(everyQuestion(selectStudents(avoided, [0, 1, 2]))[0]).toMatchObject({
      unused: [],
      levels: [],
      discrimination: undefined,
    });
  });
});
