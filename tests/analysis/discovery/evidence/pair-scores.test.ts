import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { CoSelections } from '@/lib/analysis/discovery/evidence/co-selection';
import { scorePairs } from '@/lib/analysis/discovery/evidence/pair-scores';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { sigmoid } from '@/lib/analysis/statistics/logistic';
import { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import { locate, wrongOptions } from '@/lib/data/dataset';
import { linksOf } from '@/lib/data/links';

test('in a large bank, chance ties an option to few of other subjects', () => {
  const size = { questions: 1500, subjects: 50, students: 560, responsesPerStudent: 100 };
  const { data } = simulate({ ...size, errorsPerSubject: 0 });
  const options = wrongOptions(data);
  const ties = scorePairs(
    options,
    new OptionSimilarity(data),
    new CoSelections(new AbilityBaseline(data, fitAbility(data))),
  );
  const subjectOf = (option) => locate(data, option).question.subjects[0];
  const strays = options
    .flatMap((option) => linksOf(ties, option).filter(([other]) => subjectOf(other) !== subjectOf(option)))
    .reduce((sum, [, logOdds]) => sum + sigmoid(logOdds), 0);
  expect(strays / options.length).toBeLessThan(0.001);
});
