import { describe, expect, test } from 'vitest';
import { bandOf, shows } from '@/lib/analysis/diagnosis/bands';
import { reteachingEffect } from '@/lib/analysis/diagnosis/reteaching';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { course, errors } from './course';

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
