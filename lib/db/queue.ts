// The worker's side of runs. It acts for no user: whoever queued a run was checked then.
import type { Analysis, Progress, Settings } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Guidance, Label } from '@/lib/data/guidance';
import { loadBlindLabels } from './attribution';
import { json, read, write, type Transaction } from './connection';
import { loadDataset } from './dataset';
import { guidanceOf, loadDecisions, nameInRun, takeNumbers, type Decisions } from './decisions';
import { Prisma } from './generated/client';
import { overlay, type ShownCluster } from './overlay';
import { loadResult, saveResult, type RunResult } from './results';
import { lastFinishedRun } from './runs';

export interface Job {
  id: number;
  courseId: string;
  settings: Settings;
}

export interface JobInput {
  data: Dataset;
  guidance: Guidance;
  /** The labels that score the run, where those are not all of the guidance's. */
  reference?: Label[];
  /** The number of each misconception by its name in `guidance`, which holds even if it is renamed meanwhile. */
  numberOf: Map<string, number>;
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

/** The run that has waited longest, now marked as running. */
export async function claimRun(): Promise<Job | undefined> {
  const run = await read().run.findFirst({ where: { status: 'queued' }, orderBy: { id: 'asc' } });
  if (!run) return undefined;
  const { count } = await write((tx) =>
    tx.run.updateMany({
      where: { id: run.id, status: 'queued' },
      data: { status: 'running', startedAt: new Date(), attempts: { increment: 1 } },
    }),
  );
  return count
    ? { id: run.id, courseId: run.courseId, settings: run.settings as unknown as Settings }
    : undefined;
}

export async function loadInput(job: Job): Promise<JobInput> {
  const course = await read().course.findUniqueOrThrow({ where: { id: job.courseId } });
  const { data } = await loadDataset(course);
  const decisions = await loadDecisions(read(), course.id, data);
  const derived = decisions.labels.filter(
    ({ source, number }) => source === 'accepted' || !decisions.names.get(number),
  );
  const { dataVersion, decisionVersion } = course;
  const reference = job.settings.blind ? await blindReference(course.id, data, decisions) : undefined;
  const derivedLabels = reference ? 0 : derived.length;
  await write((tx) => update(tx, job, { dataVersion, decisionVersion, derivedLabels }));
  return {
    data,
    reference,
    guidance: guidanceOf(decisions, 'all'),
    numberOf: new Map([...decisions.names.keys()].map((number) => [nameInRun(decisions, number), number])),
  };
}

/** Only on options that are decided, as a blind label leaves its own: so all score the unguided clustering. */
async function blindReference(courseId: string, data: Dataset, decisions: Decisions): Promise<Label[]> {
  const decided = new Set([...decisions.labels, ...decisions.rejections].map(({ option }) => option));
  for (const option of decisions.unnameable) decided.add(option);
  return (await loadBlindLabels(courseId, data, decisions)).flatMap(({ option, misconception }) =>
    misconception !== null && decided.has(option) ? { option, misconception } : [],
  );
}

/** The course's clusters as they are shown now, with options numbered as in the job's data. */
export async function shownClusters(job: Job, data: Dataset): Promise<ShownCluster[]> {
  const previous = await lastFinishedRun(job.courseId);
  const found = previous ? (await loadResult(previous.id, data)).clusters : [];
  return overlay(data, found, await loadDecisions(read(), job.courseId, data));
}

/** False once the run has been cancelled or its course deleted. */
export async function isWanted(job: Job): Promise<boolean> {
  return (await read().run.count({ where: { id: job.id, status: 'running' } })) > 0;
}

export async function saveProgress(job: Job, progress: Progress): Promise<void> {
  await write((tx) => update(tx, job, { progress: json(progress) }));
}

export async function failRun(job: Job, reason: string): Promise<void> {
  await write((tx) => update(tx, job, failed(reason)));
}

/** `numbers` has, per cluster, the number that it continues; the others get new ones. */
export async function finishRun(
  job: Job,
  data: Dataset,
  analysis: Analysis,
  numbers: (number | undefined)[],
  aids: Pick<RunResult, 'map' | 'doubts'> = { map: new Float32Array(), doubts: [] },
) {
  await write(async (tx) => {
    const finished = { status: 'finished', endedAt: new Date(), progress: Prisma.DbNull } as const;
    if (!(await update(tx, job, { ...finished, report: json(analysis.report) }))) return;
    let next = await takeNumbers(tx, job.courseId, numbers.filter((number) => number === undefined).length);
    const clusters = analysis.clusters.map((cluster, i) => ({ ...cluster, number: numbers[i] ?? next++ }));
    await saveResult(tx, job.id, data, { ...analysis, ...aids, clusters });
  });
}

/** Changes nothing, and says so, once the run is no longer running. */
async function update(tx: Transaction, job: Job, data: Prisma.RunUpdateManyMutationInput): Promise<boolean> {
  return (await tx.run.updateMany({ where: { id: job.id, status: 'running' }, data })).count > 0;
}

function failed(failure: string) {
  return { status: 'failed', failure, endedAt: new Date() } as const;
}
