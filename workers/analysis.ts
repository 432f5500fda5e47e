import type { Progress, Settings } from '@/lib/data/analysis';
import { finishRun, loadInput, shownClusters } from '@/lib/db/analyses';
import type { Job } from '@/lib/db/queue';
import { analyze } from '@/lib/discovery/analyze';
import { doubtLabels } from '@/lib/discovery/doubts';
import { layOut } from '@/lib/discovery/map-layout';
import { configuredDevice } from './device';
import { continuedNumbers } from './numbering';

export async function performAnalysis(job: Job<Settings>, onProgress: (progress: Progress) => void) {
  onProgress({ stage: 'Loading the course', fraction: 0, losses: [] });
  const { data, guidance, reference, numberOf } = await loadInput(job);
  const settings = { ...job.settings, device: configuredDevice() };
  const analysis = await analyze(data, { guidance, reference, settings, onProgress });
  const map = layOut(data, analysis.clusters, analysis.links);
  const doubts = doubtLabels(data, analysis.ability, guidance.labels).map((doubt) => ({
    ...doubt,
    number: numberOf.get(doubt.misconception) as number,
  }));
  const numbers = continuedNumbers(analysis.clusters, numberOf, await shownClusters(job, data));
  await finishRun(job, data, analysis, numbers, { map, doubts });
}
