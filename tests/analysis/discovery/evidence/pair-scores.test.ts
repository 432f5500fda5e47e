import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { scorePairs } from '@/lib/analysis/discovery/evidence/pair-scores';
import { EVIDENCE_SOURCES } from '@/lib/analysis/discovery/evidence/registry';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import { locate, wrongOptions } from '@/lib/data/dataset';
import { linksOf } from '@/lib/data/links';

const inputOf = (data) => ({
  options: wrongOptions(data),
  similarity: new OptionSimilarity(data),
  baseline: new AbilityBaseline(data, fitAbility(data)),
});

test.each([
  ['content', 3],
  ['responses', 0],
])("a further source that reads %s adds to a pair's log-odds, and %i to its prior", (reads, added) => {
  const input = inputOf(simulate({ students: 50, questions: 10 }).data);
  const [first, last] = [input.options[0], input.options.at(-1)];
  const further = {
    reads,
    prepare: () => () => ({ candidates: [last], logBayesFactor: (other) => (other === last ? 3 : 0) }),
  };
  const scoreOf = (sources) => {
    const { start, other, weight, prior } = scorePairs(input, sources);
    const at = start[first] + other.subarray(start[first], start[first + 1]).indexOf(last);
    return { other: other[at], weight: weight[at], prior: prior[at] };
  };
  const silent = { reads, prepare: () => () => ({ candidates: [last], logBayesFactor: () => 0 }) };
  const before = scoreOf([...Object.values(EVIDENCE_SOURCES), silent]);
  expect(scoreOf([...Object.values(EVIDENCE_SOURCES), further])).toEqual({
    other: last,
    weight: expect.closeTo(before.weight + 3),
    prior: expect.closeTo(before.prior + added),
  });
});

test('in a large bank, chance scores an option to few of other subjects', () => {
  const size = { questions: 1500, subjects: 50, students: 560, responsesPerStudent: 100 };
  const { data } = simulate({ ...size, errorsPerSubject: 0 });
  const options = wrongOptions(data);
  const scores = scorePairs(inputOf(data), Object.values(EVIDENCE_SOURCES));
  const subjectOf = (option) => locate(data, option).question.subjects[0];
  const strays = options
    .flatMap((option) => linksOf(scores, option).filter(([other]) => subjectOf(other) !== subjectOf(option)))
    .reduce((sum, [, logOdds]) => sum + sigmoid(logOdds), 0);
  expect(strays / options.length).toBeLessThan(0.001);
});
