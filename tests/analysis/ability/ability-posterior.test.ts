import { max, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityPosterior, GRID } from '@/lib/analysis/ability/ability-posterior';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { optionsOf, rowsOf } from '@/lib/data/dataset';

test.each([5, 3000])(
  "after %i answers the posterior is Bayes' rule, also with one left out",
  (responsesPerStudent) => {
    const { data } = simulate({ students: 20, questions: 30, responsesPerStudent });
    const model = fitAbility(data);
    const byBayes = (rows) => {
      const logs = [...GRID].map((ability) => {
        const odds = (option) => Math.exp(model.bias[option] + model.slope[option] * ability);
        const logOf = (q, position) =>
          Math.log(odds(data.optionStart[q] + position) / sum(optionsOf(data, q), odds));
        return sum(rows, (row) => logOf(data.question[row], data.answer[row])) - ability ** 2 / 2;
      });
      const weights = logs.map((log) => Math.exp(log - max(logs)));
      return weights.map((weight) => expect.closeTo(weight / sum(weights), 4));
    };
    const posterior = new AbilityPosterior(data, model);
    for (const student of [0, 1]) {
      const rows = rowsOf(data, student);
      expect([...posterior.of(student)]).toEqual(byBayes(rows));
      expect([...posterior.probabilities(rows[0])]).toEqual(byBayes(rows.slice(1)));
    }
  },
);
