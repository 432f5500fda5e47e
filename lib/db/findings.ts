import type { Bank } from '@/lib/data/dataset';
import { authorize, type Actor } from './access';
import { loadBank } from './bank';
import { read } from './connection';
import { loadDecisions, type Decisions } from './decisions';
import { overlay, type ShownCluster } from './overlay';
import { cached } from './process-state';
import { loadResult, type RunResult } from './results';
import { lastFinishedRun } from './runs';

/** What the course's last finished run found, and what people have made of it. */
export interface Findings {
  bank: Bank;
  decisions: Decisions;
  clusters: ShownCluster[];
  result?: RunResult;
  /** The data has changed since that run. */
  outOfDate: boolean;
}

/** The same object until something changes, so callers can keep what they derive from it. */
export async function readFindings(actor: Actor, courseId: string): Promise<Findings> {
  // Before the course, so that the bank read below is at least as new as the run's.
  const run = await lastFinishedRun(courseId);
  const { course } = await authorize(actor, courseId, 'read');
  const resultVersion = `${course.dataVersion} ${run?.id ?? ''}`;

  return cached('findings', courseId, `${resultVersion} ${course.decisionVersion}`, async () => {
    const bank = await loadBank(course);
    const result = run
      ? await cached('result', courseId, resultVersion, () => loadResult(run.id, bank))
      : undefined;
    const decisions = await loadDecisions(read(), courseId, bank);
    return {
      bank,
      decisions,
      clusters: overlay(bank, result?.clusters ?? [], decisions),
      result,
      outOfDate: run !== null && run.dataVersion !== course.dataVersion,
    };
  });
}
