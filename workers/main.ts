// The worker process: takes queued runs in turn, for as long as the launcher lives.
import { setTimeout } from 'node:timers/promises';
import { claimRun, recoverRuns } from '@/lib/db/queue';
import { performRun } from './perform-run';

const IDLE_MS = 250;

process.on('disconnect', () => process.exit());

await recoverRuns();
while (process.connected) {
  const job = await claimRun();
  await (job ? performRun(job, new URL('compute.js', import.meta.url)) : setTimeout(IDLE_MS));
}
