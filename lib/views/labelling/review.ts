import { createReviewOrder } from '@/lib/analysis/suggestions/review-order';
import type { Dataset } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { Findings } from '@/lib/store/labelling/findings';
import { isReadable } from '@/lib/views/answers';
import { timesChosen } from '@/lib/views/options';

/** The options that carry a named misconception's label. */
export const namedOptions = memoByIdentity(
  ({ decisions: { labels, names } }: Findings) =>
    new Set(labels.filter(({ number }) => names.get(number)).map(({ option }) => option)),
);

const orderOf = memoByIdentity((data: Dataset) => createReviewOrder(data, timesChosen(data)));

/** What is left to decide, in order, and how much of the course is done. */
export const reviewOf = memoByIdentity((findings: Findings, data: Dataset) => {
  const chosen = timesChosen(data);
  const confidence = new Float32Array(chosen.length);
  // Uses the run's confidence, so that deciding on an option does not move it in the queue. A confidence of 1 came
  // from a label.
  for (const { number, members } of findings.result?.clusters ?? []) {
    if (!findings.decisions.names.get(number)) continue;
    for (const member of members) if (member.confidence < 1) confidence[member.option] = member.confidence;
  }
  const [named, marked] = [namedOptions(findings), new Set(findings.decisions.unnameable)];
  const open = [];
  const [all, explained, unnameable] = [0, 1, 2].map(() => ({ options: 0, answers: 0 }));
  for (const option of orderOf(data)(confidence)) {
    const done = named.has(option) ? explained : marked.has(option) ? unnameable : undefined;
    all.options++;
    all.answers += chosen[option];
    if (done) {
      done.options++;
      done.answers += chosen[option];
    } else open.push(option);
  }
  const byAnswers = all.answers > 0;
  const shareOf = (done: typeof all) =>
    byAnswers ? done.answers / all.answers : done.options / Math.max(1, all.options);
  return {
    queue: readableFirst(findings, open),
    progress: { byAnswers, explained: shareOf(explained), unnameable: shareOf(unnameable) },
  };
});

/** An expert can do little with a question that has neither text nor image. */
export function readableFirst(findings: Findings, options: number[]): number[] {
  const [readable, others]: number[][] = [[], []];
  for (const option of options)
    (isReadable(findings, findings.bank.questionOf[option]) ? readable : others).push(option);
  return readable.concat(others);
}
