import { describe, expect, test } from 'vitest';
import { fitBkt, knowledge } from '@/lib/analysis/diagnosis/bkt';
import { MasteryModels } from '@/lib/analysis/diagnosis/mastery';
import { BLANK, MARKED_RIGHT, MARKED_WRONG } from '@/lib/data/dataset';
import { Random } from '@/lib/data/random';
import { ByQuestion } from '@/lib/data/responses';
import { course } from './course';

const { data } = course;

describe('mastery', () => {
  test('BKT recovers planted parameters, and a correct answer never lowers it', () => {
    const planted = { knows: 0.3, learns: 0.15, guesses: 0.2, slips: 0.1 };
    const random = new Random(1);
    const correct = Array.from({ length: 2000 }, () => {
      let knows = random.uniform() < planted.knows;
      return Array.from({ length: 10 }, () => {
        const right = random.uniform() < (knows ? 1 - planted.slips : planted.guesses);
        knows ||= random.uniform() < planted.learns;
        return Number(right);
      });
    }).flat();
    const model = fitBkt({ start: Array.from({ length: 2001 }, (_, i) => 10 * i), correct });
    for (const name in planted) expect(Math.abs(model[name] - planted[name]), name).toBeLessThan(0.025);
    const known = knowledge(model, correct.slice(0, 200));
    expect(known.filter((value, i) => correct[i] && value < known[i - 1] - 1e-9)).toHaveLength(0);
  });

  test('is per subject, skips blanks, and reads right-or-wrong data too', () => {
    const answer = data.answer.map((given, row) => {
      if (row >= 60) return given;
      return data.question[row] < 2
        ? BLANK
        : data.questions[data.question[row]].subjects[0] === 'topic 1'
          ? MARKED_RIGHT
          : MARKED_WRONG;
    });
    const [known, unknown] = new MasteryModels(new ByQuestion({ ...data, answer }))
      .of(0)
      .sort((a, b) => a.subject.localeCompare(b.subject));
    expect([known.correct, known.answered, unknown.correct, unknown.answered]).toEqual([29, 29, 0, 29]);
    expect(known.probability).toBeGreaterThan(0.95);
    expect(unknown.probability).toBeLessThan(0.1);
  });
});
