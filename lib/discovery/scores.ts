import type { Baseline, Scores } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';
import type { Guidance, Label } from '@/lib/data/guidance';
import type { Random } from '@/lib/data/random';
import { narrowestSubjects } from '@/lib/data/subjects';
import { agreement } from '@/lib/metrics/agreement';
import { ariDifference } from '@/lib/metrics/bootstrap';

type Grouping = readonly (readonly number[])[];

/**
 * Scores a run so that no label scores a clustering that it guided: by the reference labels of options
 * that nobody decided about, or failing those, by the clustering made without guidance.
 */
export function scoreRun(
  bank: Bank,
  options: readonly number[],
  found: { guided: Grouping; unguided: Grouping },
  { guidance, reference }: { guidance: Guidance; reference?: Label[] },
  random: Random,
): Scores | null {
  const clustered = new Set(options);
  const labels = (reference ?? guidance.labels).filter(({ option }) => clustered.has(option));
  const decided = new Set([
    ...guidance.unnameable,
    ...[...guidance.labels, ...guidance.rejections].map(({ option }) => option),
  ]);
  const heldOut = labels.filter(({ option }) => !decided.has(option));
  if (heldOut.length > 1) return { basis: 'reference', ...score(bank, found.guided, heldOut, random) };
  return labels.length > 1 ? { basis: 'unguided', ...score(bank, found.unguided, labels, random) } : null;
}

/** Of an option's several labels, the first counts. An option in no group is a group of its own. */
function score(bank: Bank, groups: Grouping, labels: Label[], random: Random): Omit<Scores, 'basis'> {
  const nameOf = new Map(labels.toReversed().map(({ option, misconception }) => [option, misconception]));
  const options = [...nameOf.keys()].sort((a, b) => a - b);
  const truth = numbered(options.map((option) => nameOf.get(option)));
  const groupOf = new Map(groups.flatMap((members, group) => members.map((option) => [option, group])));
  const found = options.map((option) => groupOf.get(option) ?? -1 - option);
  const questions = numbered(options.map((option) => bank.questionOf[option]));
  const subjectOf = narrowestSubjects(bank);

  const own = agreement(truth, found);
  const baseline = (name: Baseline['name'], grouping: number[]): Baseline => {
    const scores = agreement(truth, grouping);
    const interval = ariDifference(truth, [found, grouping], questions, (count) => random.below(count));
    return { name, ...scores, difference: { ari: own.ari - scores.ari, ...interval } };
  };
  return {
    ...own,
    labelledOptions: options.length,
    baselines: [
      baseline(
        'one cluster per subject',
        options.map((option) => subjectOf[bank.questionOf[option]]),
      ),
      baseline('one cluster per question', questions),
    ],
  };
}

function numbered(values: unknown[]): number[] {
  const numbers = new Map([...new Set(values)].map((value, number) => [value, number]));
  return values.map((value) => numbers.get(value) ?? 0);
}
