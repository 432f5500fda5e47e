import { fork } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import type { Progress } from '@/lib/data/analysis';
import { log } from '@/lib/runtime/log';
import { failRun, isWanted, saveProgress, jobStatus, type Job } from '@/lib/store/runs/queue';
import { failure, LAST_WORDS, type RunOutcome, type Reply } from './messages';
import { persistently } from './persistently';

const CHECK_MS = 250;
const HEARTBEAT_MS = 2000;

/** Takes a claimed run to its end: finished, failed with a reason, or dropped because it was cancelled. */
export async function performRun(job: Job, computeScript: URL): Promise<void> {
  const { id: run, kind, courseId: course, attempts: attempt } = job;
  const start = performance.now();
  log('run started', { run, kind, course, attempt });
  const outcome = await compute(job, computeScript).catch(failure);
  if (outcome?.kind === 'failed') await persistently(() => failRun(job, outcome.reason));
  // The reason can quote a file, so it is not logged.
  const status = await persistently(() => jobStatus(job));
  log('run ended', { run, status, seconds: Math.round((performance.now() - start) / 1000) });
}

/** Stores the child's progress until it has an outcome. Undefined if the run stopped running first. */
async function compute(job: Job, script: URL): Promise<RunOutcome | undefined> {
  const child = fork(script, { stdio: ['ignore', 'inherit', 'inherit', 'pipe', 'ipc'] });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);

  let lastWords = '';
  child.stdio[LAST_WORDS]?.on('data', (text: Buffer) => (lastWords += text.toString()));
  const unsaved: Progress[] = [];
  const ended = new Promise<RunOutcome>((resolve) => {
    child.on('message', (reply: Reply) => {
      if (reply.kind === 'progress') unsaved.push(reply.progress);
      else resolve(reply);
    });
    child.on('error', (error) => resolve(failure(error)));
    child.on('close', (code, signal) => {
      const cause = lastWords || 'It may have run out of memory.';
      const reason = `The computation ended unexpectedly (${signal ?? `exit code ${String(code)}`}). ${cause}`;
      resolve({ kind: 'failed', reason });
    });
  });

  try {
    child.send(job);
    let lastSaved = performance.now();
    while (await persistently(() => isWanted(job))) {
      const outcome = await Promise.race([ended, setTimeout(CHECK_MS)]);
      if (outcome) return outcome;
      const progress = unsaved.splice(0).pop();
      if (!progress && performance.now() - lastSaved < HEARTBEAT_MS) continue;
      // A failed save must not end a long run: the database may be back by the time that there is a result.
      await saveProgress(job, progress).catch(() => undefined);
      lastSaved = performance.now();
    }
    return undefined;
  } finally {
    kill();
    process.off('exit', kill);
  }
}
