import { agreement, groupFinder } from '@/lib/analysis/metrics/agreement';
import { ariDifference } from '@/lib/analysis/metrics/bootstrap';
import type { Baseline, Scores } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';
import { firstLabels, type Guidance, type Label } from '@/lib/data/guidance';
import type { Random } from '@/lib/data/random';
import { narrowestSubjects } from '@/lib/data/subjects';

type Grouping = readonly (readonly number[])[];

/**
 * Scores a run so that no label scores a clustering that it guided: by the reference labels of options
 * that nobody decided about, or failing those, by the clustering made without guidance. Blind labels
 * always score that one, so that all of them count whatever has been decided since.
 */
export function scoreRun(
  bank: Bank,
  options: readonly number[],
  found: { guided: Grouping; unguided: Grouping },
  { guidance, reference, blind }: { guidance: Guidance; reference?: Label[]; blind?: boolean },
  random: Random,
): Scores | null {
  const clustered = new Set(options);
  const labels = (reference ?? guidance.labels).filter(({ option }) => clustered.has(option));
  const decided = new Set([
    ...guidance.unnameable,
    ...[...guidance.labels, ...guidance.rejections].map(({ option }) => option),
  ]);
  const heldOut = labels.filter(({ option }) => !decided.has(option));
  const [basis, key, groups] =
    heldOut.length > 1 && !blind
      ? (['reference', new AnswerKey(bank, heldOut), found.guided] as const)
      : (['unguided', new AnswerKey(bank, labels), found.unguided] as const);
  return key.canScore ? { basis, ...score(key, groups, random) } : null;
}

/** The labelled options in order, with their labels and the baselines' groups as numbers. */
export class AnswerKey {
  readonly labelOf: Map<number, string>;
  readonly truth: number[];
  readonly questions: number[];
  readonly baselines: { name: Baseline['name']; numbers: number[] }[];
  private readonly options: number[];

  constructor(bank: Bank, labels: Label[]) {
    this.labelOf = firstLabels(labels);
    const options = (this.options = [...this.labelOf.keys()].sort((a, b) => a - b));
    this.truth = numbered(options.map((option) => this.labelOf.get(option)));
    this.questions = numbered(options.map((option) => bank.questionOf[option]));
    const subjectOf = narrowestSubjects(bank);
    this.baselines = [
      {
        name: 'one cluster per subject',
        numbers: options.map((option) => subjectOf[bank.questionOf[option]]),
      },
      { name: 'one cluster per question', numbers: this.questions },
    ];
  }

  get canScore(): boolean {
    return this.options.length > 1;
  }

  numbersIn(groups: Grouping): number[] {
    return this.options.map(groupFinder(groups));
  }
}

function score(key: AnswerKey, groups: Grouping, random: Random): Omit<Scores, 'basis'> {
  const { truth, questions } = key;
  const found = key.numbersIn(groups);
  const own = agreement(truth, found);
  const baselines = key.baselines.map(({ name, numbers }): Baseline => {
    const scores = agreement(truth, numbers);
    const interval = ariDifference(truth, [found, numbers], questions, (count) => random.below(count));
    return { name, ...scores, difference: { ari: own.ari - scores.ari, ...interval } };
  });
  return { ...own, labelledOptions: truth.length, baselines };
}

function numbered(values: unknown[]): number[] {
  const numbers = new Map([...new Set(values)].map((value, number) => [value, number]));
  return values.map((value) => numbers.get(value) ?? 0);
}
