// What an analysis reads and stores. Like the queue, it acts for no user.
import type { Analysis, Settings } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Fit } from '@/lib/data/fit';
import type { Guidance, Label } from '@/lib/data/guidance';
import { blindReference } from './attribution';
import { read, write } from './connection';
import { loadDataset } from './dataset';
import { guidanceOf, loadDecisions, nameInRun, takeNumbers } from './decisions';
import { loadFit, saveFit } from './fits';
import { overlay, type ShownCluster } from './overlay';
import { markFinished, updateRun, whileWanted, type Job } from './queue';
import { loadResult, saveResult, type NumberedCluster, type RunResult } from './results';
import { lastFinishedRun } from './runs';

export interface JobInput {
  data: Dataset;
  /** Per student. */
  pseudonyms: string[];
  guidance: Guidance;
  /** The labels that score the run, where those are not all of the guidance's. */
  reference?: Label[];
  /** The number of each misconception by its name in `guidance`, which holds even if it is renamed meanwhile. */
  numberOf: Map<string, number>;
}

export async function loadInput(job: Job<Pick<Settings, 'blind'>>): Promise<JobInput> {
  const course = await read().course.findUniqueOrThrow({ where: { id: job.courseId } });
  const { data, students } = await loadDataset(course);
  const decisions = await loadDecisions(read(), course.id, data);
  const derived = decisions.labels.filter(
    ({ source, number }) => source === 'accepted' || !decisions.names.get(number),
  );
  const { dataVersion, decisionVersion } = course;
  const reference = job.settings.blind ? await blindReference(course.id, data, decisions) : undefined;
  const derivedLabels = reference ? 0 : derived.length;
  await write((tx) => updateRun(tx, job, { dataVersion, decisionVersion, derivedLabels }));
  return {
    data,
    pseudonyms: students.map(({ pseudonym }) => pseudonym),
    reference,
    guidance: guidanceOf(decisions, 'all'),
    numberOf: new Map([...decisions.names.keys()].map((number) => [nameInRun(decisions, number), number])),
  };
}

/** The course's clusters as they are shown now, or would be with those `found`. Options are numbered as in `data`. */
export async function shownClusters(
  job: Job,
  data: Dataset,
  found?: NumberedCluster[],
): Promise<ShownCluster[]> {
  const previous = !found && (await lastFinishedRun(job.courseId));
  const clusters = previous ? (await loadResult(previous.id, data)).clusters : found;
  return overlay(data, clusters ?? [], await loadDecisions(read(), job.courseId, data));
}

export async function storedFit(job: Job): Promise<Fit | undefined> {
  return loadFit(await read().course.findUniqueOrThrow({ where: { id: job.courseId } }));
}

export async function storeFit(job: Job, fit: Fit): Promise<void> {
  await whileWanted(job, (tx) => saveFit(tx, job.courseId, fit));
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
    if (!(await markFinished(tx, job, analysis.report))) return;
    let next = await takeNumbers(tx, job.courseId, numbers.filter((number) => number === undefined).length);
    const clusters = analysis.clusters.map((cluster, i) => ({ ...cluster, number: numbers[i] ?? next++ }));
    await saveResult(tx, job.id, data, { ...analysis, ...aids, clusters });
  });
}
