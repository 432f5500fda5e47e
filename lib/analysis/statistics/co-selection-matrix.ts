/** Do the students who chose one option of a cluster also choose its others? Only first answers count. */
import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { studentAt, type ByQuestion } from '@/lib/data/responses';

/** One student's chance to choose one of the options. */
export interface Choice {
  /** The option's place in the list of options. */
  index: number;
  question: number;
  picked: boolean;
  /** The probability of picking it by ability alone, or 0 without a baseline. */
  expected: number;
}

/** Counts of the students who answered both the row's question and the column's. */
export interface MatrixCell {
  /** Those who chose the row's option, how many of them chose the column's, and how many ability predicts. */
  choosers: number;
  both: number;
  expected: number;
  /** The same three for those who did not choose the row's option. */
  others: number;
  othersPicks: number;
  othersExpected: number;
}

/** A cell for each ordered pair of the options. Two options of one question have an empty cell. */
export function coSelectionMatrix(
  source: AbilityBaseline | ByQuestion,
  options: readonly number[],
): MatrixCell[][] {
  const matrix = options.map(() =>
    options.map(() => ({ choosers: 0, both: 0, expected: 0, others: 0, othersPicks: 0, othersExpected: 0 })),
  );
  for (const choices of choicesByStudent(source, options)) {
    for (const first of choices) {
      for (const { index, question, picked, expected } of choices) {
        if (question === first.question) continue;
        const cell = matrix[first.index][index];
        if (first.picked) {
          cell.choosers++;
          cell.both += Number(picked);
          cell.expected += expected;
        } else {
          cell.others++;
          cell.othersPicks += Number(picked);
          cell.othersExpected += expected;
        }
      }
    }
  }
  return matrix;
}

/** For each student who answered any of the options' questions, which of the options they chose. */
export function* choicesByStudent(
  source: AbilityBaseline | ByQuestion,
  options: readonly number[],
): Generator<Choice[]> {
  const { data } = source;
  const indicesOf = group(options.keys(), (index) => data.questionOf[options[index]]);
  const baseline = 'probability' in source ? source : undefined;
  let choices: Choice[] = [];
  let historyEnd = 0;
  for (const row of source.firstAnswersTo([...indicesOf.keys()])) {
    if (row >= historyEnd) {
      if (choices.length > 0) yield choices;
      choices = [];
      historyEnd = data.historyStart[studentAt(data, row) + 1];
    }
    const question = data.question[row];
    for (const index of indicesOf.get(question) ?? []) {
      const position = options[index] - data.optionStart[question];
      const expected = baseline ? baseline.probability[row * baseline.stride + position] : 0;
      choices.push({ index, question, picked: data.answer[row] === position, expected });
    }
  }
  if (choices.length > 0) yield choices;
}
