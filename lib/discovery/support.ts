/** Decides which clusters the responses of unseen students support. */
import type { Cluster } from '@/lib/data/analysis';
import { NONE } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Expectation } from '@/lib/inference/expectation';
import { measureAgreement, type Agreement } from './agreement-test';
import { showsLetterHabit } from './letter-habit';
import { stemTest } from './stems';
import { WrongAnswers } from './wrong-answers';

/** The chance that a course without errors gets any supported cluster. */
const LEVEL = 0.01;
/** A cluster must still show this many standard errors without any one of its questions. */
const WITHOUT_ONE = 1.645;
/** With fewer unseen students than this a cluster cannot pass, so it is not counted among the tests. */
const FEWEST_STUDENTS = 10;
/** A forecast beyond this multiple of the present students is not worth giving. */
const FURTHEST_FORECAST = 100;

export type Verdict = Pick<Cluster, 'status' | 'support'>;

/**
 * `proposed` was clustered without the unseen students, and is what is tested. A cluster that was refined
 * later is supported if at least half of it lies in a proposal that passes, and it passes itself.
 */
export function supportTest(
  everyone: Expectation,
  unseen: Expectation,
  proposed: readonly (readonly number[])[],
): (members: readonly number[]) => Verdict {
  const answers = new WrongAnswers(unseen);
  const exclusions = {
    mayShareStem: stemTest(everyone),
    sameLetter: showsLetterHabit(new WrongAnswers(everyone), proposed),
  };
  const results = proposed.map((members) => measureAgreement(answers, members, exclusions));
  const tests = Math.max(1, results.filter(({ students }) => students >= FEWEST_STUDENTS).length);
  const pValueOf = ({ students, z, zWithoutOne }: Agreement) =>
    students < FEWEST_STUDENTS || zWithoutOne < WITHOUT_ONE ? 1 : Math.min(1, tests * upperTail(z));
  let bar = WITHOUT_ONE;
  while (tests * upperTail(bar) > LEVEL) bar += 0.05;
  const proposalOf = new Map(
    proposed.flatMap((members, proposal) => members.map((option) => [option, proposal])),
  );

  return (members) => {
    const own = measureAgreement(answers, members, exclusions);
    const cores = [...groupBy(members, (option) => proposalOf.get(option) ?? NONE)]
      .filter(([proposal, shared]) => proposal !== NONE && 2 * shared.length >= members.length)
      .map(([proposal]) => pValueOf(results[proposal]));
    const support = { students: own.students, pValue: Math.max(pValueOf(own), Math.min(1, ...cores)) };
    if (support.pValue <= LEVEL) return { status: 'supported', support };
    return {
      status: 'suggested',
      support: { ...support, moreStudents: forecast(own, bar, everyone.data.students.length) },
    };
  };
}

/** The evidence grows as the root of the number of students. Where it is thin, an ordinary error is assumed. */
function forecast({ z, zIfOrdinary }: Agreement, bar: number, students: number): number | undefined {
  if (zIfOrdinary === 0) return undefined;
  // Errors are taken to vary in strength by half of the ordinary.
  const priorWeight = (2 / zIfOrdinary) ** 2;
  const likely = (priorWeight * zIfOrdinary + z) / (priorWeight + 1);
  // One standard error more than the bar passes five times in six.
  const multiple = ((bar + 1) / likely) ** 2;
  if (likely <= 0 || multiple > FURTHEST_FORECAST) return undefined;
  return Math.ceil(Number((Math.max(0.5, multiple - 1) * students).toPrecision(1)));
}

/** For z from 0 up, a close upper bound on the normal distribution's tail. */
function upperTail(z: number): number {
  return (Math.sqrt(2 / Math.PI) * Math.exp(-(z * z) / 2)) / (z + Math.sqrt(z * z + 8 / Math.PI));
}
