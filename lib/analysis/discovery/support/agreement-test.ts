/** Do students who pick one of a cluster's options, when wrong, also pick its others? */
import { greatest, group, sum } from 'd3-array';
import { NONE } from '@/lib/data/dataset';
import { NEIGHBOURS } from './stems';
import type { WrongAnswer, WrongAnswers } from './wrong-answers';

/** With enough students any small misfit of the ability model is significant, so this much correlation is subtracted. */
const NEGLIGIBLE = 0.02;
/** The correlation given by an error that one student in six holds, and acts on half the time. */
const ORDINARY = 0.15;
/** Bounds what a student's earlier answers predict of a later one, so that a few odd sheets cannot decide the test. */
const SATURATION = 1.5;
/** More of one student's answers than this add time, and next to no evidence. */
const MAX_ANSWERS = 60;

/** Every field but `students` is a z-score. */
export interface AgreementTest {
  /** Those who had a pair of answers that counts. */
  students: number;
  z: number;
  /** Without the question that adds most. */
  zWithoutOne: number;
  /** Counting each student as one observation, however many answers they gave. */
  zByStudent: number;
  /** What an error of ordinary strength would give with these students. */
  zIfOrdinary: number;
}

export interface Exclusions {
  mayShareStem: (a: number, b: number) => boolean;
  sameLetter: boolean;
}

interface Total {
  student: number;
  total: number;
}

export function measureAgreement(
  answers: WrongAnswers,
  options: readonly number[],
  exclusions: Exclusions,
): AgreementTest {
  const given = answers.to(options.toSorted((a, b) => a - b));
  const { totals, byQuestion, variance, ordinary } = addProducts(given, exclusions);
  const strongest = greatest(byQuestion, ([, total]) => total)?.[0];
  const without = addProducts(
    given.filter(({ question }) => question !== strongest),
    exclusions,
  );

  const inflation = designEffect(totals, answers.classOf);
  const standardised = (value: number, over: number) =>
    over > 1e-9 ? value / Math.sqrt(over * inflation) : 0;
  const whole = sum(totals, ({ total }) => total);
  return {
    students: totals.length,
    z: standardised(whole, variance),
    zWithoutOne: standardised(
      sum(without.totals, ({ total }) => total),
      without.variance,
    ),
    zByStudent: standardised(
      whole,
      sum(totals, ({ total }) => total ** 2),
    ),
    zIfOrdinary: standardised(ordinary, variance),
  };
}

/**
 * Multiplies each residual by what the student's residuals on earlier questions predict of it. Without an
 * error these products are martingale differences, so their squares add up to the variance of their sum.
 */
function addProducts(given: WrongAnswer[], { mayShareStem, sameLetter }: Exclusions) {
  const counts = (a: WrongAnswer, b: WrongAnswer) =>
    Math.abs(a.row - b.row) > NEIGHBOURS &&
    !(sameLetter && a.letters & b.letters) &&
    !mayShareStem(a.question, b.question);
  const totals: Total[] = [];
  const byQuestion = new Map<number, number>();
  let [variance, ordinary] = [0, 0];

  for (const [student, own] of group(given, ({ student }) => student)) {
    const products = own.slice(0, MAX_ANSWERS).flatMap((answer, i) => {
      const earlier = own.slice(0, i).filter((other) => counts(answer, other));
      const predicted = sum(earlier, ({ residual }) => residual);
      const damping = 1 / Math.hypot(1, predicted / SATURATION);
      variance += (damping * predicted * answer.residual) ** 2;
      return earlier.map((other) => {
        const deviations = damping * answer.deviation * other.deviation;
        const product = damping * answer.residual * other.residual - NEGLIGIBLE * deviations;
        for (const { question } of [answer, other])
          byQuestion.set(question, (byQuestion.get(question) ?? 0) + product);
        ordinary += (ORDINARY - NEGLIGIBLE) * deviations;
        return product;
      });
    });
    if (products.length > 0) totals.push({ student, total: sum(products) });
  }
  return { totals, byQuestion, variance, ordinary };
}

/** How many times the variance grows because classmates work together. Never below 1. */
function designEffect(totals: Total[], classOf: Int32Array): number {
  const mean = sum(totals, ({ total }) => total) / totals.length;
  const classes = [
    ...group(totals, ({ student }) => (classOf[student] === NONE ? -1 - student : classOf[student])).values(),
  ];
  const byClass = sum(classes, (members) => sum(members, ({ total }) => total - mean) ** 2);
  const byStudent = sum(totals, ({ total }) => (total - mean) ** 2);
  return byClass > byStudent ? byClass / byStudent : 1;
}
