/** Finds labels that responses contradict: the error's other options go together, and this one does not go with them. */
import { group, sum } from 'd3-array';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { choicesByStudent } from '@/lib/analysis/statistics/co-selection-matrix';
import type { AbilityModel, SuspectLabel } from '@/lib/data/analysis';
import { isWrong, type Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';

const FEWEST_STUDENTS = 20;
/**
 * In standard errors: how clearly the others must be chosen together, and this option's surplus fall below half of
 * theirs.
 */
const OTHERS_AGREE = 4;
const FALLS_SHORT = 2;
/**
 * An option whose own surplus is this many standard errors is a weak sign of the error, and its label is not
 * suspect.
 */
const LEANS = 2;

/** What some students did on their other chances to show an error. */
class Outcomes {
  students = 0;
  chances = 0;
  picks = 0;
  expected = 0;
  /** The sum of each student's squared surplus, since one student's chances are not independent. */
  squares = 0;

  add({ students, chances, picks, expected, squares }: Omit<Outcomes, 'add' | 'surplus'>, sign = 1): this {
    this.students += sign * students;
    this.chances += sign * chances;
    this.picks += sign * picks;
    this.expected += sign * expected;
    this.squares += sign * squares;
    return this;
  }

  /** Picks per chance beyond what ability predicts. Its error is at least that of independent chances. */
  surplus(): { rate: number; error: number } {
    const { chances, picks, expected, squares } = this;
    const variance = Math.max(squares, expected * (1 - expected / chances));
    return { rate: (picks - expected) / chances, error: Math.sqrt(variance) / chances };
  }
}

export function findSuspectLabels(
  data: Dataset,
  ability: AbilityModel,
  labels: readonly Label[],
): SuspectLabel[] {
  const live = labels.filter(({ option }) => isWrong(data, option));
  const errors = [...group(live, ({ misconception }) => misconception)].filter(([, own]) => own.length >= 3);
  if (errors.length === 0 || data.answer.length === 0) return [];
  const baseline = new AbilityBaseline(data, ability);

  return errors.flatMap(([misconception, own]) => {
    const outcomes = outcomesOf(
      baseline,
      own.map(({ option }) => option),
    );
    const all = [...outcomes.values()].reduce((total, each) => total.add(each), new Outcomes());
    return [...outcomes].flatMap(([option, mine]) => {
      const rest = new Outcomes().add(all).add(mine, -1);
      const [here, there] = [mine.surplus(), rest.surplus()];
      const contradicted =
        mine.students >= FEWEST_STUDENTS &&
        there.rate > OTHERS_AGREE * there.error &&
        here.rate < LEANS * here.error &&
        here.rate + FALLS_SHORT * here.error < there.rate / 2;
      return contradicted
        ? { option, misconception, students: mine.students, ...ratesOf(mine), others: ratesOf(rest) }
        : [];
    });
  });
}

function ratesOf({ chances, picks, expected }: Outcomes) {
  return { share: picks / chances, expected: expected / chances };
}

/** Per option of an error, what its choosers did on the error's other questions. */
function outcomesOf(baseline: AbilityBaseline, labelled: number[]): Map<number, Outcomes> {
  const options = [...new Set(labelled)];
  const outcomes = options.map(() => new Outcomes());
  for (const choices of choicesByStudent(baseline, options)) {
    const chances = new Set(choices.map(({ question }) => question)).size - 1;
    const picked = choices.filter((choice) => choice.picked);
    for (const { index, question } of chances > 0 ? picked : []) {
      const picks = picked.length - 1;
      const expected = sum(choices, (other) => (other.question === question ? 0 : other.expected));
      outcomes[index].add({ students: 1, chances, picks, expected, squares: (picks - expected) ** 2 });
    }
  }
  return new Map(options.map((option, index) => [option, outcomes[index]]));
}
