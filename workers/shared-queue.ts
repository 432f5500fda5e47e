// On PostgreSQL, graphile-worker hands each run to one of any number of workers.
import { setTimeout } from 'node:timers/promises';
import { run } from 'graphile-worker';
import { log } from '@/lib/runtime/log';
import { graphileOptions } from '@/lib/store/db/engines/postgresql';
import { requireCurrent } from '@/lib/store/db/migrate';
import {
  announceWaiting,
  claimAnnounced,
  listHeartbeats,
  recoverRuns,
  type Heartbeat,
  type Job,
  type RunKind,
} from '@/lib/store/runs/queue';
import { persistently } from './persistently';

const WATCH_MS = 3000;
/** A run is queued again once its heartbeat has not moved in this many checks. */
const SILENT_CHECKS = 5;

export async function workWithOthers(url: string, kinds: RunKind[], perform: (job: Job) => Promise<void>) {
  async function take(payload: unknown): Promise<void> {
    // The dashboard may have been upgraded since this worker started.
    await requireCurrent();
    const job = await claimAnnounced((payload as Pick<Job, 'id'>).id);
    if (!job) return;
    await perform(job);
    await announceWaiting();
  }

  const lanes = kinds.map(async (kind) => {
    const options = { taskList: { [kind]: take }, parsedCronItems: [], noHandleSignals: true };
    await (
      await persistently(() => run({ ...graphileOptions(url), ...options }))
    ).promise;
  });
  await Promise.all([...lanes, watchOthers()]);
}

/**
 * graphile-worker has no heartbeat, and retries a dead worker's job only after four hours. So every worker watches
 * the runs' heartbeats. These are counters and not times, so that the machines' clocks need not agree.
 */
async function watchOthers(): Promise<void> {
  let seen: (Heartbeat & { checks: number })[] = [];
  for (;;) {
    seen = (await persistently(listHeartbeats)).map(({ id, heartbeat }) => {
      const before = seen.find((run) => run.id === id && run.heartbeat === heartbeat);
      return { id, heartbeat, checks: before ? before.checks + 1 : 0 };
    });
    const silent = seen.flatMap(({ checks, ...run }) => (checks >= SILENT_CHECKS ? run : []));
    for (const { id } of silent) log('run lost its worker', { run: id });
    if (silent.length > 0) await persistently(() => recoverRuns(silent));
    await persistently(announceWaiting);
    await setTimeout(WATCH_MS);
  }
}
