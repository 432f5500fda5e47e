import { sweep } from '@/lib/analysis/discovery/sweep';
import { evaluate } from '@/lib/analysis/models/evaluate';
import type { Progress } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { InputError } from '@/lib/data/input-error';
import { outcomesOf } from '@/lib/data/outcomes';
import {
  clustersFile,
  METHOD_TITLES,
  trialName,
  trialTitle,
  type ClusteringSettings,
  type ComparisonReport,
  type ComparisonSettings,
  type ModelSettings,
} from '@/lib/data/research/comparison';
import type { HeldOutPredictions } from '@/lib/data/research/evaluation';
import { provenanceOf } from '@/lib/data/research/provenance';
import { clusteringsCsv, embeddingsCsv, predictionsCsv } from '@/lib/formats/writers/write-research';
import { configuredDevice } from '@/lib/runtime/settings';
import { write } from '@/lib/store/db/connection';
import { loadInput } from '@/lib/store/runs/analyses';
import { saveFile, saveReport } from '@/lib/store/runs/comparisons';
import { markFinished, type Job } from '@/lib/store/runs/queue';
import { researchCopy } from './research-copy';

/** One model or clustering of the comparison. If the data does not allow it, the other steps still run. */
interface Step {
  what: string;
  perform: (report: ComparisonReport, onProgress: (progress: Progress) => void) => Promise<void>;
}

export async function performComparison(
  job: Job<ComparisonSettings>,
  onProgress: (progress: Progress) => void,
) {
  const { settings } = job;
  onProgress({ stage: 'Writing the pseudonymised data', fraction: 0, losses: [] });
  const ofClusterings = settings.of === 'clusterings';
  const input = await loadInput({ ...job, settings: ofClusterings ? settings : {} });
  const { data, labels } = await researchCopy(
    { ...input, labels: ofClusterings ? (input.reference ?? input.guidance.labels) : undefined },
    (name, chunks) => saveFile(job, name, chunks),
  );

  const steps = ofClusterings
    ? clusteringSteps(job, settings, data, labels)
    : modelSteps(job, settings, data);
  const report: ComparisonReport = {
    ...provenanceOf(data),
    ...{ evaluations: [], clusterings: [], stability: [], labelledOptions: 0, baselines: [], failures: [] },
  };
  for (const [done, { what, perform }] of steps.entries()) {
    try {
      await perform(report, (now) => onProgress({ ...now, fraction: (done + now.fraction) / steps.length }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report.failures.push({ what, reason: error.message });
    }
    if (report.failures.length === steps.length) throw new InputError(report.failures[0].reason);
    if (report.failures.length <= done) await saveReport(job, report);
  }
  await write((tx) => markFinished(tx, job, report));
}

function modelSteps(job: Job, { trials, protocol, keepPredictions }: ModelSettings, data: Dataset): Step[] {
  return trials.map((trial) => ({
    what: trialTitle(trial),
    async perform(report, onProgress) {
      const tested: HeldOutPredictions[] = [];
      const evaluation = await evaluate(
        data,
        trial,
        { ...protocol, device: configuredDevice() },
        { onProgress, onFold: (fold) => (keepPredictions || tested.length === 0) && tested.push(fold) },
      );
      const [outcomes, name] = [outcomesOf(data, trial.task), trialName(trial)];
      if (keepPredictions) await saveFile(job, `${name}-predictions.csv`, predictionsCsv(outcomes, tested));
      const { optionEmbeddings } = tested[0];
      if (optionEmbeddings)
        await saveFile(job, `${name}-embeddings.csv`, embeddingsCsv(outcomes, optionEmbeddings));
      report.evaluations.push(evaluation);
    },
  }));
}

function clusteringSteps(job: Job, settings: ClusteringSettings, data: Dataset, labels: Label[]): Step[] {
  return settings.methods.map((method) => ({
    what: METHOD_TITLES[method],
    async perform(report, onProgress) {
      const common = { method, subject: settings.subject, device: configuredDevice() };
      const earlier = report.stability;
      for await (const { seed, found, stability, ...scored } of sweep(
        data,
        common,
        settings,
        labels,
        onProgress,
      )) {
        const fresh = found.filter((each) => each.seed === seed);
        await saveFile(job, clustersFile({ method, seed }), clusteringsCsv(data, fresh, labels));
        report.clusterings.push(...fresh.map((each) => ({ ...each, groups: undefined })));
        await saveReport(job, Object.assign(report, scored, { stability: [...earlier, ...stability] }));
      }
    },
  }));
}
