import { AccessError, authorize, type Actor } from '@/lib/store/accounts/access';
import { withSnapshot } from '@/lib/store/course/snapshot';
import { read } from '@/lib/store/db/connection';
import { loadResult } from './results';
import { findRun } from './runs';

/** What an experiment found, which the course does not show. */
export function readExperiment(actor: Actor, courseId: string, number: number) {
  return withSnapshot(courseId, async (snapshot) => {
    const { course } = await authorize(actor, courseId, 'read');
    const { id: runId, experimental } = await findRun(course, 'analysis', number);
    if (!experimental || (await read().result.count({ where: { runId } })) === 0)
      throw new AccessError('This run has no clusters of its own.');
    const bank = await snapshot.bank();
    return { bank, clusters: (await loadResult(runId, bank)).clusters };
  });
}
