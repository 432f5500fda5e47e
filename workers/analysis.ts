import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { WarmStart } from '@/lib/analysis/diagnosis/warm-start';
import { analyze } from '@/lib/analysis/discovery/analyze';
import { layOut } from '@/lib/analysis/discovery/map-layout';
import { findSuspectLabels } from '@/lib/analysis/discovery/suspect-labels';
import { isExperiment, type AbilityModel, type Progress, type Settings } from '@/lib/data/analysis';
import { ByQuestion } from '@/lib/data/responses';
import { configuredDevice } from '@/lib/runtime/settings';
import { loadFit } from '@/lib/store/course/fits';
import { read } from '@/lib/store/db/connection';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import {
  finishExperiment,
  finishRun,
  loadInput,
  shownClusters,
  storeFit,
  successionOf,
} from '@/lib/store/runs/analyses';
import type { Job } from '@/lib/store/runs/queue';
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
    await storeFit(job, createTracer(data, ability).fit(clusters.map(diagnosticOptionsOf)));
  };
  // So that teachers see the errors that are known already while the run looks for more.
  if (data.answer.length > FITTED_FIRST && !WarmStart.of(new ByQuestion(data), await loadFit(job.courseId)))
    await fit(await shownClusters(job, data));

  const analysis = await discover();
  const map = layOut(data, analysis.clusters, analysis.links);
  const doubts = findSuspectLabels(data, analysis.ability, guidance.labels).map((doubt) => ({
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
