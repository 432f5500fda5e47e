import { rollups } from 'd3-array';
import { describingItems } from '@/lib/analysis/statistics/item-statistics';
import { NONE, wrongOptions, type Bank, type Dataset } from '@/lib/data/dataset';
import { isLabelled } from '@/lib/data/guidance';
import { ByQuestion } from '@/lib/data/responses';
import { memoByIdentity, sharedMemo } from '@/lib/runtime/memoize';
import { runInSlices } from '@/lib/runtime/time-slicing';
import type { Findings } from '@/lib/store/labelling/findings';
import type { ShownCluster } from '@/lib/store/labelling/overlay';

export const byQuestion = sharedMemo('responses by question', (data: Dataset) => new ByQuestion(data));

/** Per option, how many responses chose it. */
export const timesChosen = (data: Dataset) => byQuestion(data).chosen;

export const itemsOf = sharedMemo('items', (data: Dataset) => runInSlices(describingItems(byQuestion(data))));

/** All wrong options: first those of questions with text, and among those the most chosen. */
export const rankedWrongOptions = memoByIdentity((data: Dataset) => {
  const counts = timesChosen(data);
  const worded = (option: number) => Number(Boolean(data.questions[data.questionOf[option]].text));
  return wrongOptions(data).sort((a, b) => worded(b) - worded(a) || counts[b] - counts[a]);
});

export function spansQuestions({ questionOf }: Bank, { members }: ShownCluster): boolean {
  return members.some(({ option }) => questionOf[option] !== questionOf[members[0].option]);
}

/** For each option that is in a cluster, that cluster, and whether a person put it there. */
export const placements = memoByIdentity(({ bank, clusters }: Findings) => {
  const clusterAt = new Int32Array(bank.questionOf.length).fill(NONE);
  const labelled = new Uint8Array(clusterAt.length);
  clusters.forEach(({ members }, at) => {
    for (const member of members) {
      if (clusterAt[member.option] !== NONE) continue;
      clusterAt[member.option] = at;
      labelled[member.option] = Number(isLabelled(member));
    }
  });
  return {
    get: (option: number) =>
      clusterAt[option] >= 0
        ? { cluster: clusters[clusterAt[option]], labelled: labelled[option] === 1 }
        : undefined,
  };
});

/** The subjects of some options' questions, commonest first. */
export function commonestSubjects(bank: Bank, members: { option: number }[]): string[] {
  const subjects = members.flatMap(({ option }) => bank.questions[bank.questionOf[option]].subjects);
  const counts = rollups(
    subjects,
    ({ length }) => length,
    (subject) => subject,
  );
  return counts.sort((a, b) => b[1] - a[1]).map(([subject]) => subject);
}
