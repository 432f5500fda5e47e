/** Decides which clusters the responses of unseen students support. */
import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import type { Cluster } from '@/lib/data/analysis';
import { NONE } from '@/lib/data/dataset';
import { measureAgreement, type AgreementTest } from './agreement-test';
import { showsLetterHabit } from './letter-habit';
import { stemTest } from './stems';
import { WrongAnswers } from './wrong-answers';

/** The chance that a course without errors gets any supported cluster. */
const LEVEL = 0.01;
/**
 * The z-score required without the strongest question, and by student, so that no one question or few students
 * decide.
 */
const MIN_Z = 1.645;
/** With fewer unseen students than this a cluster cannot pass, so it is not counted among the tests. */
const FEWEST_STUDENTS = 10;
/** A forecast beyond this multiple of the present students is not worth giving. */
const FURTHEST_FORECAST = 100;

export type SupportResult = Pick<Cluster, 'status' | 'support'>;

/**
 * `proposed` was clustered without the unseen students, and is what is tested. A cluster that was refined
 * later is supported if at least half of it lies in a proposal that passes, and it passes itself.
 */
export function supportTest(
  everyone: AbilityBaseline,
  unseen: AbilityBaseline,
  proposed: readonly (readonly number[])[],
): (members: readonly number[]) => SupportResult {
  const answers = new WrongAnswers(unseen);
  const exclusions = {
    mayShareStem: stemTest(everyone),
    sameLetter: showsLetterHabit(new WrongAnswers(everyone), proposed),
  };
  const results = proposed.map((members) => measureAgreement(answers, members, exclusions));
  const corrected = holm(results);
  const tests = results.filter(isTest).length;
  let threshold = MIN_Z;
  while (tests * upperTail(threshold) > LEVEL) threshold += 0.05;
  const proposalOf = new Map(
    proposed.flatMap((members, proposal) => members.map((option) => [option, proposal])),
  );

  return (members) => {
    const own = measureAgreement(answers, members, exclusions);
    const proposalPValues = [...group(members, (option) => proposalOf.get(option) ?? NONE)]
      .filter(([proposal, shared]) => proposal !== NONE && 2 * shared.length >= members.length)
      .map(([proposal]) => corrected[proposal]);
    const support = {
      students: own.students,
      pValue: Math.max(pValueOf(own), Math.min(1, ...proposalPValues)),
    };
    if (support.pValue <= LEVEL) return { status: 'supported', support };
    return {
      status: 'suggested',
      support: { ...support, moreStudents: forecast(own, threshold, everyone.data.students.length) },
    };
  };
}

function isTest({ students }: AgreementTest): boolean {
  return students >= FEWEST_STUDENTS;
}

function pValueOf(agreement: AgreementTest): number {
  const { z, zWithoutOne, zByStudent } = agreement;
  return isTest(agreement) && Math.min(z, zWithoutOne, zByStudent) >= MIN_Z ? upperTail(z) : 1;
}

/** Holm's step-down correction for the number of tests. */
function holm(results: AgreementTest[]): number[] {
  const corrected = results.map(() => 1);
  const tests = [...results.keys()]
    .filter((i) => isTest(results[i]))
    .sort((a, b) => pValueOf(results[a]) - pValueOf(results[b]));
  let highest = 0;
  tests.forEach(
    (i, rank) =>
      (corrected[i] = highest = Math.min(1, Math.max(highest, (tests.length - rank) * pValueOf(results[i])))),
  );
  return corrected;
}

/**
 * How many more students a cluster needs, given that z grows as the root of their number. Weak evidence is shrunk
 * towards an ordinary error.
 */
function forecast(
  { z, zIfOrdinary }: AgreementTest,
  threshold: number,
  students: number,
): number | undefined {
  if (zIfOrdinary === 0) return undefined;
  // The prior's standard deviation is taken to equal its mean, the strength of an ordinary error.
  const priorWeight = (1 / zIfOrdinary) ** 2;
  const likely = (priorWeight * zIfOrdinary + z) / (priorWeight + 1);
  // An expected z of one above the threshold passes five times in six.
  const multiple = ((threshold + 1) / likely) ** 2;
  if (likely <= 0 || multiple > FURTHEST_FORECAST) return undefined;
  return Math.ceil(Number((Math.max(0.5, multiple - 1) * students).toPrecision(1)));
}

/** For z from 0 up, a close upper bound on the normal distribution's tail. */
function upperTail(z: number): number {
  return (Math.sqrt(2 / Math.PI) * Math.exp(-(z * z) / 2)) / (z + Math.sqrt(z * z + 8 / Math.PI));
}
