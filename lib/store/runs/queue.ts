// The worker's side of runs. It acts for no user: whoever queued a run was checked then.
import type { Progress } from '@/lib/data/analysis';
import { json, postgresUrl, read, write, type Transaction } from '@/lib/store/db/connection';
import { Prisma, type RunKind } from '@/lib/store/db/generated/client';

export type { RunKind };

export interface Job<Settings = unknown> {
  id: number;
  courseId: string;
  /** Who queued it. */
  userId: string;
  kind: RunKind;
  settings: Settings;
  /** A worker that was given up for dead can change nothing once the run has been taken up again. */
  attempts: number;
}

const MOST_ATTEMPTS = 3;
const QUEUED_AGAIN = {
  status: 'queued',
  progress: Prisma.DbNull,
  dataVersion: null,
  decisionVersion: null,
} as const;

export interface Heartbeat {
  id: number;
  heartbeat: number;
}

/** Queues interrupted runs again: those whose hearts still stand as given, or else all that are marked as running. */
export async function recoverRuns(silent?: Heartbeat[]): Promise<void> {
  const interrupted = { status: 'running', OR: silent } as const;
  await write(async (tx) => {
    await tx.run.updateMany({
      where: { ...interrupted, attempts: { lt: MOST_ATTEMPTS } },
      data: QUEUED_AGAIN,
    });
    await tx.run.updateMany({
      where: interrupted,
      data: failed(`Misstep stopped during this run ${MOST_ATTEMPTS} times, so it was not taken up again.`),
    });
  });
}

/** Has those that are running begin again, since what they read is gone. Their workers drop them within a moment. */
export async function restartRuns(tx: Transaction, where: Prisma.RunWhereInput): Promise<void> {
  const restarted = await tx.run.updateManyAndReturn({
    where: { ...where, status: 'running' },
    data: { ...QUEUED_AGAIN, report: Prisma.DbNull },
    select: { id: true },
  });
  await tx.runFile.deleteMany({ where: { runId: { in: restarted.map(({ id }) => id) } } });
}

export function listHeartbeats(): Promise<Heartbeat[]> {
  return read().run.findMany({ where: { status: 'running' }, select: { id: true, heartbeat: true } });
}

/** On PostgreSQL, hands a queued run to graphile-worker. On SQLite the one worker looks for itself. */
export async function announce(tx: Transaction, { id, kind }: Pick<Job, 'id' | 'kind'>): Promise<void> {
  if (!postgresUrl()) return;
  await tx.$executeRaw`SELECT graphile_worker.add_job(${kind}, json_build_object('id', ${id}::int),
    max_attempts => 1, job_key => ${`run ${id}`}, job_key_mode => 'preserve_run_at')`;
}

/** Announces each run that is next in its course: it was passed over while it had to wait, or its worker died. */
export async function announceWaiting(): Promise<void> {
  const firsts = await read().run.findMany({
    where: { status: { in: ['queued', 'running'] } },
    select: { id: true, kind: true, courseId: true, status: true },
    distinct: ['courseId', 'kind'],
    orderBy: { id: 'asc' },
  });
  for (const run of firsts) if (run.status === 'queued') await write((tx) => announce(tx, run));
}

/** The run of a kind that has waited longest, now marked as running. */
export async function claimRun(kind: RunKind): Promise<Job | undefined> {
  const where = { kind, status: 'queued' } as const;
  const run = await read().run.findFirst({ where, select: { id: true }, orderBy: { id: 'asc' } });
  return run ? write((tx) => claim(tx, run.id)) : undefined;
}

/** The same for one of several workers. A course's runs of one kind still go one at a time, in order. */
export function claimAnnounced(id: number): Promise<Job | undefined> {
  return write(async (tx) => {
    const run = await tx.run.findUnique({ where: { id }, select: { courseId: true, kind: true } });
    if (!run) return undefined;
    const ahead = await tx.run.count({
      where: { ...run, OR: [{ status: 'running' }, { status: 'queued', id: { lt: id } }] },
    });
    return ahead === 0 ? claim(tx, id) : undefined;
  });
}

async function claim(tx: Transaction, id: number): Promise<Job | undefined> {
  const claimed = await tx.run.updateManyAndReturn({
    where: { id, status: 'queued' },
    data: {
      status: 'running',
      startedAt: new Date(),
      attempts: { increment: 1 },
      heartbeat: { increment: 1 },
    },
    select: { id: true, courseId: true, userId: true, kind: true, settings: true, attempts: true },
  });
  return claimed.at(0);
}

/** False once the run has been cancelled, or taken up by another worker, or its course erased. */
export async function isWanted(job: Job): Promise<boolean> {
  return (await read().run.count({ where: inHand(job) })) > 0;
}

export async function jobStatus({ id }: Job) {
  return (await read().run.findUnique({ where: { id }, select: { status: true } }))?.status ?? 'deleted';
}

/** Also shows, with or without news, that the worker lives. */
export async function saveProgress(job: Job, progress?: Progress): Promise<void> {
  await write((tx) =>
    updateRun(tx, job, { progress: progress && json(progress), heartbeat: { increment: 1 } }),
  );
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
  return (await tx.run.updateMany({ where: inHand(job), data })).count > 0;
}

/** Makes the change only if the run is still this worker's, in the same transaction. */
export async function whileWanted(job: Job, change: (tx: Transaction) => Promise<unknown>): Promise<void> {
  await write(async (tx) => (await updateRun(tx, job, { heartbeat: { increment: 1 } })) && change(tx));
}

function inHand({ id, attempts }: Job) {
  return { id, attempts, status: 'running' } as const;
}

function failed(failure: string) {
  return { status: 'failed', failure, endedAt: new Date() } as const;
}
