import { isDeepStrictEqual } from 'node:util';
import { isExperiment, type Progress, type Report, type Settings } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import type { ComparisonSettings } from '@/lib/data/research/comparison';
import { AccessError, authorize, type Actor, type Course } from '@/lib/store/accounts/access';
import { isWorkingCopy, json, read, write, type Transaction } from '@/lib/store/db/connection';
import type { Run as RunRow, RunKind, RunStatus } from '@/lib/store/db/generated/client';
import { announce } from './queue';

export type { RunStatus };

/** A run is an analysis unless `kind` says otherwise. */
export interface Run<Asked = Settings, Found = Report> extends Pick<
  RunRow,
  'number' | 'status' | 'failure' | 'createdAt' | 'derivedLabels' | 'experimental' | 'redacted'
> {
  settings: Asked;
  progress: Progress | null;
  report: Found | null;
  /** The data has changed since it was read. */
  outOfDate: boolean;
  /** People have decided things that it did not know of. */
  behindDecisions: boolean;
}

export const ACTIVE: RunStatus[] = ['queued', 'running'];

export function runOf<Asked, Found>(course: Course, row: RunRow): Run<Asked, Found> {
  const started = row.dataVersion !== null;
  return {
    number: row.number,
    status: row.status,
    failure: row.failure,
    createdAt: row.createdAt,
    derivedLabels: row.derivedLabels,
    experimental: row.experimental,
    redacted: row.redacted,
    settings: row.settings as Asked,
    progress: row.progress as Progress | null,
    report: row.report as Found | null,
    outOfDate: started && row.dataVersion !== course.dataVersion,
    behindDecisions: started && row.decisionVersion !== course.decisionVersion,
  };
}

/** Newest first. */
export async function listRuns(actor: Actor, courseId: string): Promise<Run[]> {
  const { course } = await authorize(actor, courseId, 'read');
  const rows = await read().run.findMany({
    where: { courseId, kind: 'analysis' },
    orderBy: { number: 'desc' },
  });
  return rows.map((row) => runOf(course, row));
}

export async function readRun(actor: Actor, courseId: string, number: number): Promise<Run> {
  const { course } = await authorize(actor, courseId, 'read');
  return runOf(course, await findRun(course, 'analysis', number));
}

export async function findRun({ id: courseId }: Course, kind: RunKind, number: number): Promise<RunRow> {
  const row = await read().run.findUnique({ where: { courseId_kind_number: { courseId, kind, number } } });
  if (!row) throw new AccessError('There is no such run.');
  return row;
}

/** The runs that people start, follow and cancel by their number. */
export type StartedKind = 'analysis' | 'comparison';

/** Queues a run, and resolves to its number. */
export async function startRun(
  actor: Actor,
  courseId: string,
  settings: Settings | ComparisonSettings,
): Promise<number> {
  const { course } = await authorize(actor, courseId, 'run');
  if (course.dataVersion === 0) throw new InputError('Upload questions and responses first.');
  return write((tx) =>
    enqueue(tx, actor.id, courseId, 'of' in settings ? 'comparison' : 'analysis', settings),
  );
}

/** The worker sees the new status within a moment, and ends the computation. */
export async function cancelRun(
  actor: Actor,
  courseId: string,
  number: number,
  kind: StartedKind = 'analysis',
): Promise<void> {
  await authorize(actor, courseId, 'run');
  await write((tx) =>
    tx.run.updateMany({
      where: { courseId, kind, number, status: { in: ACTIVE } },
      data: { status: 'cancelled', endedAt: new Date() },
    }),
  );
}

/** Queues a run, and resolves to its number. A run reads the data when it starts, so one that is waiting will do. */
export async function enqueue(
  tx: Transaction,
  userId: string,
  courseId: string,
  kind: RunKind,
  settings: object,
) {
  const last = await tx.run.findFirst({ where: { courseId, kind }, orderBy: { number: 'desc' } });
  const asStored: unknown = JSON.parse(JSON.stringify(settings));
  if (last?.status === 'queued' && isDeepStrictEqual(last.settings, asStored)) return last.number;
  const number = (last?.number ?? 0) + 1;
  const experimental = kind === 'analysis' && isExperiment(settings as Settings);
  const data = { courseId, kind, number, experimental, userId, settings: json(settings) };
  const run = await tx.run.create({ data });
  if (!isWorkingCopy(tx)) await announce(tx, run);
  return number;
}

/** The runs whose clusters the course has shown, last first. */
export function shownRuns(db: Transaction, courseId: string, take?: number) {
  return db.run.findMany({
    where: { courseId, kind: 'analysis', experimental: false, result: { isNot: null } },
    orderBy: { number: 'desc' },
    select: { id: true, number: true, dataVersion: true },
    take,
  });
}

export async function shownRun(courseId: string, db = read()) {
  return (await shownRuns(db, courseId, 1)).at(0);
}
