// The worker's side of runs. It acts for no user: whoever queued a run was checked then.
import type { Progress } from '@/lib/data/analysis';
import { json, read, write, type Transaction } from './connection';
import { Prisma, type RunKind } from './generated/client';

export type { RunKind };

export interface Job<Settings = unknown> {
  id: number;
  courseId: string;
  /** Who queued it. */
  userId: string;
  kind: RunKind;
  settings: Settings;
}

const MOST_ATTEMPTS = 3;

/** For a worker that is starting: whatever is marked as running was interrupted. */
export async function recoverRuns(): Promise<void> {
  await write(async (tx) => {
    await tx.run.updateMany({
      where: { status: 'running', attempts: { lt: MOST_ATTEMPTS } },
      data: { status: 'queued', progress: Prisma.DbNull, dataVersion: null, decisionVersion: null },
    });
    await tx.run.updateMany({
      where: { status: 'running' },
      data: failed(`Misstep stopped during this run ${MOST_ATTEMPTS} times, so it was not taken up again.`),
    });
  });
}

/** The run of a kind that has waited longest, now marked as running. */
export async function claimRun(kind: RunKind): Promise<Job | undefined> {
  const run = await read().run.findFirst({ where: { kind, status: 'queued' }, orderBy: { id: 'asc' } });
  if (!run) return undefined;
  const { count } = await write((tx) =>
    tx.run.updateMany({
      where: { id: run.id, status: 'queued' },
      data: { status: 'running', startedAt: new Date(), attempts: { increment: 1 } },
    }),
  );
  const { id, courseId, userId, settings } = run;
  return count ? { id, courseId, userId, kind, settings } : undefined;
}

/** False once the run has been cancelled or its course deleted. */
export async function isWanted(job: Job): Promise<boolean> {
  return (await read().run.count({ where: { id: job.id, status: 'running' } })) > 0;
}

export async function saveProgress(job: Job, progress: Progress): Promise<void> {
  await write((tx) => updateRun(tx, job, { progress: json(progress) }));
}

export async function failRun(job: Job, reason: string): Promise<void> {
  await write((tx) => updateRun(tx, job, failed(reason)));
}

/** In the transaction that stores what the run found. False if it was cancelled, and nothing is to be stored. */
export function markFinished(tx: Transaction, job: Job, report: object): Promise<boolean> {
  const ended = { status: 'finished', endedAt: new Date(), progress: Prisma.DbNull } as const;
  return updateRun(tx, job, { ...ended, report: json(report) });
}

/** Changes nothing, and says so, once the run is no longer running. */
export async function updateRun(
  tx: Transaction,
  job: Job,
  data: Prisma.RunUpdateManyMutationInput,
): Promise<boolean> {
  return (await tx.run.updateMany({ where: { id: job.id, status: 'running' }, data })).count > 0;
}

function failed(failure: string) {
  return { status: 'failed', failure, endedAt: new Date() } as const;
}
