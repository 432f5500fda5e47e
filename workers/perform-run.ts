import { fork } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import type { Progress } from '@/lib/data/analysis';
import {
  failRun,
  finishRun,
  isWanted,
  loadInput,
  saveProgress,
  shownClusters,
  type Job,
} from '@/lib/db/queue';
import { failure, type Outcome, type Reply, type Task } from './messages';
import { continuedNumbers } from './numbering';

const CHECK_MS = 250;

/** Takes a claimed run to its end: finished, failed with a reason, or dropped because it was cancelled. */
export async function performRun(job: Job, computeScript: URL): Promise<void> {
  try {
    await saveProgress(job, { stage: 'Loading the course', fraction: 0, losses: [] });
    const { data, guidance, reference, numberOf } = await loadInput(job);
    const outcome = await compute(job, computeScript, { data, guidance, reference, settings: job.settings });
    if (outcome?.kind === 'failed') await failRun(job, outcome.reason);
    if (outcome?.kind === 'finished') {
      const numbers = continuedNumbers(outcome.analysis.clusters, numberOf, await shownClusters(job, data));
      const doubts = outcome.aids.doubts.map((doubt) => ({
        ...doubt,
        number: numberOf.get(doubt.misconception) as number,
      }));
      await finishRun(job, data, outcome.analysis, numbers, { ...outcome.aids, doubts });
    }
  } catch (error) {
    await failRun(job, failure(error).reason);
  }
}

/** Stores the child's progress until it has an outcome. Undefined if the run was cancelled first. */
async function compute(job: Job, script: URL, task: Task): Promise<Outcome | undefined> {
  const child = fork(script, { serialization: 'advanced' });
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
    child.send(task);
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
