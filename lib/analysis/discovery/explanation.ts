import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import type { CoSelection } from '@/lib/data/analysis';

const SHOWN = 5;
const COMPARED_MEMBERS = 12;
const FEWEST_CHOOSERS = 5;

interface Answer {
  picked: boolean;
  expected: number;
}

/** A cluster's best-attested pairs, in counts of students. `members` come most confident first. */
export function explain(baseline: AbilityBaseline, members: readonly number[]): CoSelection[] {
  const { questionOf } = baseline.data;
  const options = members.slice(0, COMPARED_MEMBERS);
  const answers = options.map((option) => firstAnswers(baseline, option));
  const pairs = options.flatMap((first, i) =>
    options.flatMap((second, j) =>
      j > i && questionOf[first] !== questionOf[second]
        ? { first, second, ...compare(answers[i], answers[j]) }
        : [],
    ),
  );
  const strength = ({ choosers, share, baseline }: CoSelection) =>
    (share - baseline) * Math.sqrt(choosers / (baseline + 0.05));
  const shown = pairs
    .filter(({ choosers }) => choosers >= FEWEST_CHOOSERS)
    .sort((a, b) => strength(b) - strength(a));
  // One pair for each first option, so that they speak for more of the cluster.
  return [...group(shown, ({ first }) => first).values()].slice(0, SHOWN).map(([best]) => best);
}

/** By student. */
function firstAnswers(
  { data, rows, student, probability, stride }: AbilityBaseline,
  option: number,
): Map<number, Answer> {
  const question = data.questionOf[option];
  const position = option - data.optionStart[question];
  const answers = new Map<number, Answer>();
  for (const row of rows.of(question)) {
    if (!answers.has(student[row]))
      answers.set(student[row], {
        picked: data.answer[row] === position,
        expected: probability[row * stride + position],
      });
  }
  return answers;
}

/** The baseline is the other students' rate, standardised to the abilities of the choosers. */
function compare(
  first: Map<number, Answer>,
  second: Map<number, Answer>,
): Omit<CoSelection, 'first' | 'second'> {
  const [choosers, others] = [0, 1].map(() => ({ count: 0, picked: 0, expected: 0 }));
  for (const [student, { picked }] of first) {
    const next = second.get(student);
    if (!next) continue;
    const side = picked ? choosers : others;
    side.count++;
    side.picked += Number(next.picked);
    side.expected += next.expected;
  }
  const standardised = others.count > 0 ? others.picked / others.expected : 1;
  return {
    choosers: choosers.count,
    share: choosers.picked / choosers.count,
    baseline: Math.min(1, (standardised * choosers.expected) / choosers.count),
  };
}
