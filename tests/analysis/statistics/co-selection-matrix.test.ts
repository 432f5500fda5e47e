import { describe, expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { coSelection } from '@/lib/analysis/discovery/evidence/co-selection';
import { explain } from '@/lib/analysis/discovery/explanation';
import { WrongAnswers } from '@/lib/analysis/discovery/support/wrong-answers';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { choicesByStudent, coSelectionMatrix } from '@/lib/analysis/statistics/co-selection-matrix';
import { ByQuestion } from '@/lib/data/responses';
import { readCourse } from '@/lib/formats/read-course';

function cellOf(responses) {
  const texts = [
    'question,correct_option\nP,A\nQ,A',
    `student,question,option\n${responses.replaceAll(' ', '\n')}`,
  ];
  const { data } = readCourse(texts.map((text, i) => ({ name: `${i}.csv`, bytes: Buffer.from(text) })));
  return coSelectionMatrix(new ByQuestion(data), [1, 3])[0][1];
}

test('the matrix counts students who answered both questions', () => {
  expect(cellOf('1,P,B 1,Q,B 2,P,B 2,Q,A 3,P,B 4,P,A 4,Q,B')).toMatchObject({
    choosers: 2,
    both: 1,
    others: 1,
    othersPicks: 1,
  });
});

describe('of repeated answers to a question', () => {
  test('the first counts, and a blank is no answer', () => {
    expect(cellOf('1,P,B 1,Q,A 1,Q,B 2,P,A 2,P,B 2,Q,B 3,P, 3,P,B 3,Q,B 3,Q,B')).toMatchObject({
      choosers: 2,
      both: 1,
      others: 1,
      othersPicks: 1,
    });
  });

  test('the later ones change no count in discovery', () => {
    const { data, labels } = simulate({ students: 200, questions: 20, subjects: 1, responsesPerStudent: 40 });
    const options = labels
      .filter(({ misconception }) => misconception === labels[0].misconception)
      .map(({ option }) => option);
    const baseline = new AbilityBaseline(data, fitAbility(data));
    const counts = () => {
      const evidence = coSelection.prepare({ baseline })(options[0]);
      return [
        options.map((option) => evidence.logBayesFactor(option)),
        explain(baseline, options),
        new WrongAnswers(baseline).to(options),
        [...choicesByStudent(baseline, options)],
      ];
    };
    const before = counts();
    for (const each of before) expect(each.length).toBeGreaterThan(1);
    // Each student meets all 20 questions, and then all of them again.
    data.answer.forEach((given, row) => (data.answer[row] = row % 40 < 20 ? given : (given + 1) % 4));
    expect(counts()).toEqual(before);
  });
});
