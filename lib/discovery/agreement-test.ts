/** Do students who pick one of a cluster's options, when wrong, also pick its others? */
import { NONE } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { NEIGHBOURS } from './stems';
import type { WrongAnswer, WrongAnswers } from './wrong-answers';

/** Enough students make any small misfit of the ability model significant, so this much correlation is free. */
const NEGLIGIBLE = 0.02;
/** The correlation of an error of ordinary strength: one in six holds it, and acts on it half the time. */
const ORDINARY = 0.1;
/** More of one student's answers than this add time, and next to no evidence. */
const MAX_ANSWERS = 60;

export interface Agreement {
  /** Those who had a pair of answers that counts. */
  students: number;
  /** In standard errors. */
  z: number;
  /** The least that is left of it without one of the questions. */
  zWithoutOne: number;
  /** What an error of ordinary strength would give with these students. */
  zIfOrdinary: number;
}

export interface Exclusions {
  mayShareStem: (a: number, b: number) => boolean;
  sameLetter: boolean;
}

/** Sums the products of each student's residuals over pairs of questions, bar the excluded pairs. */
export function measureAgreement(
  answers: WrongAnswers,
  options: readonly number[],
  { mayShareStem, sameLetter }: Exclusions,
): Agreement {
  const counts = (a: WrongAnswer, b: WrongAnswer) =>
    Math.abs(a.row - b.row) > NEIGHBOURS &&
    !(sameLetter && a.letters & b.letters) &&
    !mayShareStem(a.question, b.question);
  const totals: { student: number; total: number }[] = [];
  // Per question, what leaving it out takes from the sum of the totals and of their squares.
  const losses = new Map<number, { sum: number; squares: number }>();
  const ordinary = { sum: 0, variance: 0 };

  for (const [student, all] of groupBy(answers.to(options), ({ student }) => student)) {
    const own = all.slice(0, MAX_ANSWERS);
    const parts = own.map(() => 0);
    let [total, scale] = [0, 0];
    for (let i = 1; i < own.length; i++) {
      for (let j = 0; j < i; j++) {
        if (!counts(own[i], own[j])) continue;
        const deviations = own[i].deviation * own[j].deviation;
        const product = own[i].residual * own[j].residual - NEGLIGIBLE * deviations;
        parts[i] += product;
        parts[j] += product;
        total += product;
        scale += deviations;
        ordinary.variance += deviations ** 2;
      }
    }
    if (scale === 0) continue;
    totals.push({ student, total });
    ordinary.sum += (ORDINARY - NEGLIGIBLE) * scale;
    own.forEach(({ question }, i) => {
      const { sum, squares } = losses.get(question) ?? { sum: 0, squares: 0 };
      losses.set(question, { sum: sum + parts[i], squares: squares + total ** 2 - (total - parts[i]) ** 2 });
    });
  }

  const sum = totals.reduce((all, { total }) => all + total, 0);
  const squares = totals.reduce((all, { total }) => all + total ** 2, 0);
  const variance = Math.max(squares, varianceByClass(totals, answers.classOf, sum));
  const z = standardised(sum, variance);
  return {
    students: totals.length,
    z,
    zWithoutOne: [...losses.values()].reduce(
      (least, lost) => Math.min(least, standardised(sum - lost.sum, squares - lost.squares)),
      z,
    ),
    zIfOrdinary: standardised(ordinary.sum, Math.max(variance, ordinary.variance)),
  };
}

/** Larger than the students' own where classmates work together. */
function varianceByClass(
  totals: { student: number; total: number }[],
  classOf: Int32Array,
  sum: number,
): number {
  const classes = [
    ...groupBy(totals, ({ student }) =>
      classOf[student] === NONE ? -1 - student : classOf[student],
    ).values(),
  ];
  const surpluses = classes.map((members) =>
    members.reduce((all, { total }) => all + total - sum / totals.length, 0),
  );
  return (
    (surpluses.reduce((all, surplus) => all + surplus ** 2, 0) * classes.length) /
    Math.max(1, classes.length - 1)
  );
}

function standardised(sum: number, variance: number): number {
  return variance > 1e-9 ? sum / Math.sqrt(variance) : 0;
}
