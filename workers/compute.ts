// The computing child: one run, in a process of its own so that it can be ended at any moment.
import { constants, getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Job } from '@/lib/db/queue';
import { failure, type Reply } from './messages';
import { PERFORMERS } from './performers';

// The run blocks this thread, so another one watches for the worker's death.
const WATCH_PARENT = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 500)`;
new Worker(WATCH_PARENT, { eval: true, execArgv: [] });

// Pages must not wait for a run.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

function reply(message: Reply): void {
  process.send?.(message);
}

async function perform(job: Job<never>): Promise<Reply> {
  const performer = await PERFORMERS[job.kind]?.();
  await performer?.(job, (progress) => reply({ kind: 'progress', progress }));
  return { kind: 'finished' };
}

process.once('message', (job: Job<never>) => {
  perform(job).then(reply, (error: unknown) => reply(failure(error)));
});
