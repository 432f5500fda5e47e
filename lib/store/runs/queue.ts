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
  /** Every write names this attempt, so a worker that was presumed dead cannot change a run that another has resumed. */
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

/** Queues interrupted runs again: each of `silent` whose heartbeat has not moved since, or without it all running ones. */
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

/** Queues running runs again because data that they read was deleted. Their workers notice and stop within a moment. */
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

/**
 * On PostgreSQL, hands a queued run to graphile-worker. On SQLite the one worker polls the table.
 * The job has no `queue_name`: a killed worker would leave that queue, and so its course, locked for four hours.
 */
export async function announce(tx: Transaction, { id, kind }: Pick<Job, 'id' | 'kind'>): Promise<void> {
  if (!postgresUrl()) return;
  await tx.$executeRaw`SELECT graphile_worker.add_job(${kind}, json_build_object('id', ${id}::int),
    max_attempts => 1, job_key => ${`run ${id}`}, job_key_mode => 'preserve_run_at')`;
}

/** Announces every run that may start: its first job came while it had to wait, or went with a dead worker. */
export async function announceWaiting(): Promise<void> {
  for (const run of await readyRuns(read())) await write((tx) => announce(tx, run));
}

/** The queued runs that may start now. A course's runs of one kind go one at a time, oldest first. */
async function readyRuns(db: Transaction) {
  const firsts = await db.run.findMany({
    where: { status: { in: ['queued', 'running'] } },
    select: { id: true, kind: true, courseId: true, status: true },
    distinct: ['courseId', 'kind'],
    // Running before queued.
    orderBy: [{ status: 'desc' }, { id: 'asc' }],
  });
  return firsts.filter(({ status }) => status === 'queued');
}

/** The run of a kind that has waited longest, now marked as running. */
export async function claimRun(kind: RunKind): Promise<Job | undefined> {
  const where = { kind, status: 'queued' } as const;
  const run = await read().run.findFirst({ where, select: { id: true }, orderBy: { id: 'asc' } });
  return run ? write((tx) => claim(tx, run.id)) : undefined;
}

/** Marks a run that graphile-worker handed out as running, unless it has to wait or was cancelled. */
export function claimAnnounced(id: number): Promise<Job | undefined> {
  return write(async (tx) =>
    (await readyRuns(tx)).some((run) => run.id === id) ? claim(tx, id) : undefined,
  );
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
  return (await read().run.count({ where: thisAttempt(job) })) > 0;
}

export async function jobStatus({ id }: Job) {
  return (await read().run.findUnique({ where: { id }, select: { status: true } }))?.status ?? 'deleted';
}

/** Also counts a heartbeat, even without progress to save. */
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

/** Returns false, and changes nothing, once this attempt is no longer running. */
export async function updateRun(
  tx: Transaction,
  job: Job,
  data: Prisma.RunUpdateManyMutationInput,
): Promise<boolean> {
  return (await tx.run.updateMany({ where: thisAttempt(job), data })).count > 0;
}

/** Makes the change only if the run is still this worker's, in the same transaction. */
export async function whileWanted(job: Job, change: (tx: Transaction) => Promise<unknown>): Promise<void> {
  await write(async (tx) => (await updateRun(tx, job, { heartbeat: { increment: 1 } })) && change(tx));
}

function thisAttempt({ id, attempts }: Job) {
  return { id, attempts, status: 'running' } as const;
}

function failed(failure: string) {
  return { status: 'failed', failure, endedAt: new Date() } as const;
}
