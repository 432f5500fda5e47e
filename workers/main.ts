// The worker process: takes the queued runs of each kind in turn, for as long as the launcher lives.
import { setTimeout } from 'node:timers/promises';
import { claimRun, recoverRuns, type RunKind } from '@/lib/db/queue';
import { performRun } from './perform-run';
import { PERFORMERS } from './performers';

const IDLE_MS = 250;

process.on('disconnect', () => process.exit());

async function serveLane(kind: RunKind): Promise<void> {
  while (process.connected) {
    const job = await claimRun(kind);
    await (job ? performRun(job, new URL('compute.js', import.meta.url)) : setTimeout(IDLE_MS));
  }
}

await recoverRuns();
await Promise.all((Object.keys(PERFORMERS) as RunKind[]).map(serveLane));
