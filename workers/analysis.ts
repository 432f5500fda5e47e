import { isExperiment, type AbilityModel, type Progress, type Settings } from '@/lib/data/analysis';
import { ByQuestion } from '@/lib/data/responses';
import {
  finishExperiment,
  finishRun,
  loadInput,
  shownClusters,
  storedFit,
  storeFit,
  successionOf,
} from '@/lib/db/analyses';
import { read } from '@/lib/db/connection';
import type { ShownCluster } from '@/lib/db/overlay';
import type { Job } from '@/lib/db/queue';
import { configuredDevice } from '@/lib/db/settings';
import { analyze } from '@/lib/discovery/analyze';
import { doubtLabels } from '@/lib/discovery/doubts';
import { layOut } from '@/lib/discovery/map-layout';
import { backing } from '@/lib/inference/backing';
import { Inheritance } from '@/lib/inference/inheritance';
import { createTracer } from '@/lib/inference/tracer';
import { continuedNumbers } from './numbering';

/** A smaller course is fitted by the web server in under a second, and its run soon ends. */
const FITTED_FIRST = 200_000;

export async function performAnalysis(job: Job<Settings>, onProgress: (progress: Progress) => void) {
  let latest: Progress = { stage: 'Loading the course', fraction: 0, losses: [] };
  const report = (progress: Partial<Progress>) => onProgress((latest = { ...latest, ...progress }));
  report({});
  const { data, guidance, reference, numberOf } = await loadInput(job);
  const settings = { ...job.settings, device: configuredDevice() };
  const discover = () => analyze(data, { guidance, reference, settings, onProgress: report });
  if (isExperiment(settings)) return finishExperiment(job, data, await discover());

  const fit = async (clusters: ShownCluster[], ability?: AbilityModel) => {
    report({ stage: 'Fitting each error to the students' });
    await storeFit(job, createTracer(data, ability).fit(clusters.map(backing)));
  };
  // So that teachers see the errors that are known already while the run looks for more.
  if (data.answer.length > FITTED_FIRST && !Inheritance.of(new ByQuestion(data), await storedFit(job)))
    await fit(await shownClusters(job, data));

  const analysis = await discover();
  const map = layOut(data, analysis.clusters, analysis.links);
  const doubts = doubtLabels(data, analysis.ability, guidance.labels).map((doubt) => ({
    ...doubt,
    number: numberOf.get(doubt.misconception) as number,
  }));
  const continued = async () => continuedNumbers(analysis.clusters, numberOf, await shownClusters(job, data));
  // New clusters have no number yet, and any that is unused will do.
  const succession = await successionOf(job, data, analysis.clusters, await continued());
  const found = (await succession(read())).map((cluster, i) => ({
    ...cluster,
    number: cluster.number ?? -1 - i,
  }));
  await fit(await shownClusters(job, data, found), analysis.ability);
  await finishRun(job, data, analysis, await continued(), { map, doubts });
}
