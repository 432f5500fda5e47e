// What an analysis reads and stores. Like the queue, it acts for no user.
import type { Analysis, Cluster, Settings } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Fit } from '@/lib/data/fit';
import type { Guidance, Label } from '@/lib/data/guidance';
import { ByQuestion } from '@/lib/data/responses';
import { changeCourse } from '@/lib/store/course/change-course';
import { saveFit } from '@/lib/store/course/fits';
import { withSnapshot } from '@/lib/store/course/snapshot';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import { blindReference } from '@/lib/store/labelling/attribution';
import { carryOver } from '@/lib/store/labelling/carry-over';
import {
  guidanceOf,
  loadDecisions,
  nameInRun,
  survivorOf,
  takeNumbers,
} from '@/lib/store/labelling/decisions';
import { overlay, type ShownCluster } from '@/lib/store/labelling/overlay';
import { markFinished, updateRun, whileWanted, type Job } from './queue';
import { loadResult, saveResult, type NumberedCluster, type RunResult } from './results';
import { shownRun } from './runs';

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
  const { course, data, students, decisions } = await withSnapshot(job.courseId, async (snapshot) => ({
    ...(await snapshot.dataset()),
    course: snapshot.course,
    decisions: await snapshot.decisions(),
  }));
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
  const previous = !found && (await shownRun(job.courseId));
  const clusters = previous ? (await loadResult(previous.id, data)).clusters : found;
  return overlay(data, clusters ?? [], await loadDecisions(read(), job.courseId, data));
}

export async function storeFit(job: Job, fit: Fit): Promise<void> {
  await whileWanted(job, (tx) => saveFit(tx, job.courseId, fit));
}

/** The errors that teachers have given a verdict on or retaught, by the numbers that they go by now. */
export async function notedNumbers(db: Transaction, courseId: string): Promise<Set<number>> {
  const where = { student: { courseId } };
  const notes = [
    ...(await db.verdict.groupBy({ by: 'number', where })),
    ...(await db.reteaching.groupBy({ by: 'number', where })),
  ];
  const merged = await db.misconception.findMany({ where: { courseId, mergedInto: { not: null } } });
  const entries = new Map(merged.map((entry) => [entry.number, entry]));
  return new Set(notes.map(({ number }) => survivorOf({ entries }, number)));
}

/** Gives a function that works out which clusters the course shows after a run, from teachers' notes at that moment. */
export async function successionOf(
  job: Job,
  data: Dataset,
  found: Cluster[],
  numbers: (number | undefined)[],
) {
  const [shown, { chosen }] = [await shownClusters(job, data), new ByQuestion(data)];
  const continued = found.map((cluster, i) => ({ ...cluster, number: numbers[i] }));
  return async (db: Transaction) => carryOver(shown, continued, await notedNumbers(db, job.courseId), chosen);
}

/** `numbers` has, per cluster, the number that it continues; the others get new ones. */
export async function finishRun(
  job: Job,
  data: Dataset,
  analysis: Analysis,
  numbers: (number | undefined)[],
  aids: Pick<RunResult, 'map' | 'doubts'> = NO_AIDS,
) {
  const succession = await successionOf(job, data, analysis.clusters, numbers);
  await write(async (tx) => {
    if (!(await markFinished(tx, job, analysis.report))) return;
    const found = await succession(tx);
    let next = await takeNumbers(tx, job.courseId, found.filter(({ number }) => number === undefined).length);
    const clusters = found.map((cluster) => ({ ...cluster, number: cluster.number ?? next++ }));
    await saveResult(tx, job.id, data, { ...analysis, ...aids, clusters });
    await changeCourse(tx, job.courseId, ['result']);
  });
}

/** Its clusters are numbered among themselves, and take none of the course's numbers. */
export async function finishExperiment(job: Job, data: Dataset, analysis: Analysis) {
  const clusters = analysis.clusters.map((cluster, i) => ({ ...cluster, number: i + 1 }));
  await write(async (tx) => {
    if (await markFinished(tx, job, analysis.report))
      await saveResult(tx, job.id, data, { ...analysis, ...NO_AIDS, clusters });
  });
}

const NO_AIDS = { map: new Float32Array(), doubts: [] };
