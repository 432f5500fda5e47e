/** Questions that share a stem: one misreading runs through all of them, and looks like an error. */
import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { tokenise } from '@/lib/analysis/wording/tokens';
import { NONE, type Question } from '@/lib/data/dataset';

/** Questions this near each other, in the bank or on a sheet, may share a stem that the files do not show. */
export const NEIGHBOURS = 3;
/** An opening of this many tokens is a stem, where a shorter one may be only an instruction. */
const OPENING = 10;
/** Neighbours are taken to share a stem where two of their options correlate this strongly, beyond ability. */
const DEPENDENT = { keys: 0.2, others: 0.4 };

/** Gives whether two questions may share a stem. */
export function stemTest(baseline: AbilityBaseline): (a: number, b: number) => boolean {
  const { questions } = baseline.data;
  const stems = [
    sharing(questions, openingOf),
    sharing(questions, ({ image }) => image),
    dependentRuns(baseline),
  ];
  return (a, b) => Math.abs(a - b) <= NEIGHBOURS || stems.some((stemOf) => stemOf[a] === stemOf[b]);
}

/** Per question: the first question for which `markOf` gives the same value. */
function sharing(questions: Question[], markOf: (question: Question) => string | undefined): Int32Array {
  const first = new Int32Array(questions.length);
  for (const members of group(questions.keys(), (q) => markOf(questions[q]) ?? q).values()) {
    for (const q of members) first[q] = members[0];
  }
  return first;
}

function openingOf({ text }: Question): string | undefined {
  const tokens = tokenise(text);
  return tokens.length < OPENING ? undefined : tokens.slice(0, OPENING).join(' ');
}

/** Per question, the first of the unbroken run of dependent neighbours that it is in. */
function dependentRuns(baseline: AbilityBaseline): Int32Array {
  const first = new Int32Array(baseline.data.questions.length);
  for (let q = 1; q < first.length; q++) first[q] = areDependent(baseline, q - 1, q) ? first[q - 1] : q;
  return first;
}

function areDependent(
  { data, firstAnswers, student, probability, stride }: AbilityBaseline,
  a: number,
  b: number,
): boolean {
  const rowOf = new Map(Array.from(firstAnswers.of(a), (row) => [student[row], row]));
  const pairs = [...firstAnswers.of(b)]
    .map((row) => [rowOf.get(student[row]) ?? NONE, row])
    .filter(([other]) => other !== NONE);
  const residual = (row: number, position: number) =>
    Number(data.answer[row] === position) - probability[row * stride + position];
  const correlated = (i: number, j: number, least: number) => {
    let [product, first, second] = [0, 0, 0];
    for (const [rowA, rowB] of pairs) {
      const [x, y] = [residual(rowA, i), residual(rowB, j)];
      product += x * y;
      first += x * x;
      second += y * y;
    }
    // Rare options correlate by one student's chance picks.
    return (
      Math.min(first, second) > 3 &&
      product / Math.sqrt(first * second) > Math.max(least, 3 / Math.sqrt(pairs.length))
    );
  };
  const [one, other] = [data.questions[a], data.questions[b]];
  return one.options.some((_, i) =>
    other.options.some((_, j) =>
      correlated(i, j, i === one.key && j === other.key ? DEPENDENT.keys : DEPENDENT.others),
    ),
  );
}
