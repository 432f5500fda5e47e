import { describe, expect, test } from 'vitest';
import { bandOf, shows } from '@/lib/analysis/diagnosis/bands';
import { fitBkt, knowledge } from '@/lib/analysis/diagnosis/bkt';
import { followUpQuiz } from '@/lib/analysis/diagnosis/follow-up';
import { MasteryModels } from '@/lib/analysis/diagnosis/mastery';
import { likelyMistakes } from '@/lib/analysis/diagnosis/prediction';
import { reteachingEffect } from '@/lib/analysis/diagnosis/reteaching';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { describingItems } from '@/lib/analysis/statistics/item-statistics';
import { BLANK, MARKED_RIGHT, MARKED_WRONG, selectStudents } from '@/lib/data/dataset';
import { Random } from '@/lib/data/random';
import { ByQuestion } from '@/lib/data/responses';
import { finished } from '@/lib/data/steps';
import { course, errors, withFirstStudent } from './course';

const { data } = course;
const [options] = errors.values();

describe('reteaching', () => {
  const time = data.time[30] - 3_600_000;
  const tracer = createTracer(data);
  const listedThen = (trace) =>
    [...data.students.keys()].filter((student) => {
      const then = trace.timeline(student).findLast(({ row }) => data.time[row] < time);
      return then && shows(bandOf(then));
    });

  test('a sham date shows no effect, though the chosen students do improve', () => {
    const effects = [...errors.values()].map((options) => {
      const trace = tracer.trace({ options, tentative: false });
      return reteachingEffect(tracer, trace.diagnostic, listedThen(trace), time);
    });
    const rate = ({ picked, chances }) => picked / chances;
    expect(effects.filter(({ before, after }) => rate(after) < rate(before))).toHaveLength(10);
    expect(effects.map(({ verdict }) => verdict)).toEqual(Array(10).fill('no clear change'));
  });

  test('a planted effect is found', () => {
    const trace = tracer.trace({ options, tentative: false });
    const group = listedThen(trace);
    const answer = data.answer.slice();
    for (const { row } of group.filter((_, i) => i % 3 > 0).flatMap((student) => trace.timeline(student))) {
      if (data.time[row] >= time) answer[row] = data.questions[data.question[row]].key;
    }
    expect(
      reteachingEffect(createTracer({ ...data, answer }), { options, tentative: false }, group, time).verdict,
    ).toBe('helped');
  });

  test('nothing is claimed without later answers, or without times', () => {
    const expected = { students: 0, verdict: 'too little evidence' };
    expect(
      reteachingEffect(createTracer(data), { options, tentative: false }, [0, 1], Infinity),
    ).toMatchObject(expected);
    expect(
      reteachingEffect(
        createTracer({ ...data, time: undefined }),
        { options, tentative: false },
        [0, 1],
        time,
      ),
    ).toMatchObject(expected);
  });
});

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
