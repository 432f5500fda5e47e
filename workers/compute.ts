// The computing child: one run, in a process of its own so that it can be ended at any moment.
import { constants, getPriority, setPriority } from 'node:os';
import { keepDataOutOfLogs } from '@/lib/runtime/log';
import type { Job } from '@/lib/store/runs/queue';
import { failure, type Reply } from './messages';
import { PERFORMERS } from './performers';
import { startWatchdog } from './watchdog';

keepDataOutOfLogs();
startWatchdog();

// Lower the priority, so that pages stay fast during a run.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

function reply(message: Reply): void {
  process.send?.(message);
}

async function perform(job: Job<never>): Promise<Reply> {
  const performer = await PERFORMERS[job.kind]();
  await performer(job, (progress) => reply({ kind: 'progress', progress }));
  return { kind: 'finished' };
}

process.once('message', (job: Job<never>) => {
  perform(job).then(reply, (error: unknown) => reply(failure(error)));
});
