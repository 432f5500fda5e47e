import type { Bank } from '@/lib/data/dataset';
import { cached } from '@/lib/runtime/process-state';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { loadBank } from '@/lib/store/course/bank';
import { read } from '@/lib/store/db/connection';
import { loadResult, type RunResult } from '@/lib/store/runs/results';
import { shownRun } from '@/lib/store/runs/runs';
import { currentDecisions } from './current-decisions';
import type { Decisions } from './decisions';
import { keepUnchanged, overlay, type ShownCluster } from './overlay';

/** What the course's last finished run found, and what people have made of it. */
export interface Findings {
  /** The course's decision version. A decision names the one that its author saw. */
  version: number;
  bank: Bank;
  decisions: Decisions;
  clusters: ShownCluster[];
  result?: RunResult;
  /** The file of each question that has an image. */
  pictures: Map<number, string>;
}

/** The same object until something changes, so callers can keep what they derive from it. */
export async function readFindings(actor: Actor, courseId: string): Promise<Findings> {
  // Before the course, so that the bank read below is at least as new as the run's.
  const run = await shownRun(courseId);
  const { course } = await authorize(actor, courseId, 'read');
  const bank = await loadBank(course);

  return cached<Findings>('findings', courseId, [bank, run?.id, course.decisionVersion], async (earlier) => {
    const result = run
      ? await cached('result', courseId, [bank, run.id], () => loadResult(run.id, bank))
      : undefined;
    const decisions = await currentDecisions(course, bank);
    const clusters = overlay(bank, result?.clusters ?? [], decisions);
    const pictures = await read().picture.findMany({ where: { courseId }, omit: { courseId: true } });
    return {
      version: course.decisionVersion,
      bank,
      decisions,
      clusters:
        earlier?.bank === bank && earlier.result === result
          ? keepUnchanged(earlier.clusters, clusters)
          : clusters,
      result,
      pictures: new Map(pictures.map(({ question, file }) => [question, file])),
    };
  });
}
