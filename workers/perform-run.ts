import { fork } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import type { Progress } from '@/lib/data/analysis';
import { failRun, isWanted, saveProgress, type Job } from '@/lib/db/queue';
import { failure, type Outcome, type Reply } from './messages';

const CHECK_MS = 250;

/** Takes a claimed run to its end: finished, failed with a reason, or dropped because it was cancelled. */
export async function performRun(job: Job, computeScript: URL): Promise<void> {
  try {
    const outcome = await compute(job, computeScript);
    if (outcome?.kind === 'failed') await failRun(job, outcome.reason);
  } catch (error) {
    await failRun(job, failure(error).reason);
  }
}

/** Stores the child's progress until it has an outcome. Undefined if the run stopped running first. */
async function compute(job: Job, script: URL): Promise<Outcome | undefined> {
  const child = fork(script);
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);

  const unsaved: Progress[] = [];
  const ended = new Promise<Outcome>((resolve) => {
    child.on('message', (reply: Reply) => {
      if (reply.kind === 'progress') unsaved.push(reply.progress);
      else resolve(reply);
    });
    child.on('error', (error) => resolve(failure(error)));
    child.on('exit', (code, signal) => {
      const reason = `The computation ended unexpectedly (${signal ?? `exit code ${String(code)}`}). It may have run out of memory.`;
      resolve({ kind: 'failed', reason });
    });
  });

  try {
    child.send(job);
    while (await isWanted(job)) {
      const outcome = await Promise.race([ended, setTimeout(CHECK_MS)]);
      if (outcome) return outcome;
      const progress = unsaved.splice(0).pop();
      if (progress) await saveProgress(job, progress);
    }
    return undefined;
  } finally {
    kill();
    process.off('exit', kill);
  }
}
