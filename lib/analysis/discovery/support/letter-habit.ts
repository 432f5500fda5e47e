import { sum } from 'd3-array';
import type { WrongAnswers } from './wrong-answers';

/** Low, since a false alarm costs only some power. */
const STANDARD_ERRORS = 2;

/**
 * Whether students favour letters: whether one who picks a wrong B tends to pick other wrong Bs, in
 * different clusters. `groups` must hold every option, lone ones too.
 */
export function showsLetterHabit(answers: WrongAnswers, groups: readonly (readonly number[])[]): boolean {
  const { data, stride } = answers.baseline;
  // Per student and letter: the sum of their residuals in earlier groups.
  const earlier = new Float64Array(data.students.length * stride);
  const products = new Float64Array(data.students.length);
  for (const members of groups) {
    const own = members.map((option) => ({
      position: option - data.optionStart[data.questionOf[option]],
      given: answers.to([option]),
    }));
    for (const { position, given } of own)
      for (const { student, residual } of given)
        products[student] += residual * earlier[student * stride + position];
    for (const { position, given } of own)
      for (const { student, residual } of given) earlier[student * stride + position] += residual;
  }
  return sum(products) > STANDARD_ERRORS * Math.sqrt(sum(products, (product) => product ** 2));
}
