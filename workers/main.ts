// The worker process. It lives as long as its launcher, and its arguments name its duties.
import { setTimeout } from 'node:timers/promises';
import { keepDataOutOfLogs } from '@/lib/runtime/log';
import { postgresUrl } from '@/lib/store/db/connection';
import { claimRun, recoverRuns, type Job, type RunKind } from '@/lib/store/runs/queue';
import { keepHouse } from './housekeeping';
import { performRun } from './perform-run';
import { PERFORMERS } from './performers';
import { persistently } from './persistently';

const IDLE_MS = 250;

const kinds = Object.keys(PERFORMERS) as RunKind[];
const perform = (job: Job) => performRun(job, new URL('compute.js', import.meta.url));

/** On SQLite there is one worker, so whatever is marked as running when it starts was interrupted. */
async function workAlone(): Promise<void> {
  await persistently(() => recoverRuns());
  await Promise.all(kinds.map(serveLane));
}

async function serveLane(kind: RunKind): Promise<void> {
  for (;;) {
    const job = await persistently(() => claimRun(kind));
    await (job ? perform(job) : setTimeout(IDLE_MS));
  }
}

async function takeRuns(): Promise<void> {
  const url = postgresUrl();
  await (url ? (await import('./shared-queue')).workWithOthers(url, kinds, perform) : workAlone());
}

keepDataOutOfLogs();
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();

const duties = process.argv.slice(2);
await Promise.all([duties.includes('runs') && takeRuns(), duties.includes('housekeeping') && keepHouse()]);
