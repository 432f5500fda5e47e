import { expect, test } from 'vitest';
import { bandOf, shows } from '@/lib/analysis/diagnosis/bands';
import { createTracer, creatingTracer } from '@/lib/analysis/diagnosis/tracer';
import { WarmStart } from '@/lib/analysis/diagnosis/warm-start';
import { BLANK, bankOf, selectStudents } from '@/lib/data/dataset';
import { ByQuestion } from '@/lib/data/responses';
import { finished } from '@/lib/data/steps';
import { course, errors } from './course';

const { data } = course;
const known_ = [...errors.values()].map((options) => ({ options, tentative: false }));
const whole = createTracer(data);

function heirOf(earlier, now = data) {
  const responses = new ByQuestion(now);
  const warmStart = WarmStart.of(responses, createTracer(earlier).fit(known_));
  return warmStart && finished(creatingTracer(responses, warmStart));
}

/** The mean gap between two tracers' probabilities, and the share of the listed on whom they disagree. */
function gapTo(tracer) {
  const [ours, theirs] = [tracer, whole].map((each) => known_.flatMap((one) => each.trace(one).diagnoses));
  const listed = (diagnosis) => shows(bandOf(diagnosis));
  return {
    mean:
      ours.reduce((sum, { probability }, i) => sum + Math.abs(probability - theirs[i].probability), 0) /
      ours.length,
    listed:
      ours.filter((each, i) => listed(each) !== listed(theirs[i])).length / theirs.filter(listed).length,
  };
}

test('a class traced apart, from stored parameters, gets the very diagnoses of the whole course', () => {
  const students = [...data.students.keys()].filter((s) => data.classOf[s] === 3).reverse();
  const heir = heirOf(data);
  for (const diagnostic of known_) {
    const expected = whole.trace(diagnostic).diagnoses.filter(({ student }) => students.includes(student));
    expect(expected.length).toBe(28);
    expect(heir.trace(diagnostic, students).diagnoses).toEqual(expected);
  }
  expect(heir.mastery.of(0)).toEqual(whole.mastery.of(0));
});

test.each([
  ['a class', selectStudents(data, [...data.students.keys()].slice(28))],
  [
    'answers to three questions',
    { ...data, answer: data.answer.map((given, row) => (data.question[row] < 3 ? BLANK : given)) },
  ],
  [
    'a corrected key',
    {
      ...data,
      ...bankOf(data.questions.map((each, q) => (q === 0 ? { ...each, key: (each.key + 1) % 4 } : each))),
    },
  ],
])('parameters from before %s diagnose much as new ones do', (_, earlier) => {
  const gap = gapTo(heirOf(earlier));
  expect(gap.mean).toBeLessThan(0.01);
  expect(gap.listed).toBeLessThan(0.05);
});

test('nothing is inherited by a course that has grown by a quarter, or whose answers are others', () => {
  expect(heirOf(selectStudents(data, [...data.students.keys()].slice(112)))).toBeUndefined();
  expect(heirOf({ ...data, answer: data.answer.map((given) => (given + 1) % 4) })).toBeUndefined();
});
