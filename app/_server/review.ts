import { wrongOptions, type Dataset } from '@/lib/data/dataset';
import type { Findings } from '@/lib/db/findings';
import { isLabelled } from '@/lib/db/overlay';
import { reviewOrder } from '@/lib/inference/review-order';
import { isReadable } from './answers';
import { derived } from './derived';
import { timesChosen } from './options';

/** The options that carry a named misconception's label. */
export const namedOptions = derived(
  ({ decisions: { labels, names } }: Findings) =>
    new Set(labels.filter(({ number }) => names.get(number)).map(({ option }) => option)),
);

/** What is left to decide, in order, and how much of the course is done. */
export const reviewOf = derived((findings: Findings, data: Dataset) => {
  const [named, marked, chosen] = [
    namedOptions(findings),
    new Set(findings.decisions.unnameable),
    timesChosen(data),
  ];
  const confidence = new Float32Array(chosen.length);
  for (const { name, members } of findings.clusters) {
    for (const member of members)
      if (name && !isLabelled(member)) confidence[member.option] = member.confidence ?? 0;
  }
  const wrong = wrongOptions(data);
  const open = wrong.filter((option) => !named.has(option) && !marked.has(option));
  const ordered = reviewOrder(data, open, chosen, (option) => confidence[option]);

  const answers = (options: number[]) => options.reduce((sum, option) => sum + chosen[option], 0);
  const byAnswers = answers(wrong) > 0;
  const shareOf = (some: Set<number>) => {
    const done = wrong.filter((option) => some.has(option));
    return byAnswers ? answers(done) / answers(wrong) : done.length / Math.max(1, wrong.length);
  };
  return {
    queue: readableFirst(findings, ordered),
    progress: { byAnswers, explained: shareOf(named), unnameable: shareOf(marked) },
  };
});

/** An expert can do little with a question that has neither text nor image. */
export function readableFirst(findings: Findings, options: number[]): number[] {
  const readable = (option: number) => isReadable(findings, findings.bank.questionOf[option]);
  return [...options.filter(readable), ...options.filter((option) => !readable(option))];
}
