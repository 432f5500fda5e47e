import type { Report, Settings } from '@/lib/data/analysis';
import { stampOf, type DownloadStamp } from './download';
import { loadRuns } from './load';

export function describeSettings({ method, seed, k, subject, blind }: Settings): string {
  return [
    method === 'paper' ? 'the paper’s method' : 'default method',
    `seed ${seed}`,
    ...(k === undefined ? [] : [`k = ${k}`]),
    ...(subject === undefined ? [] : [`only ${subject}`]),
    ...(blind ? ['scored by blind labels'] : []),
  ].join(', ');
}

export function analysisStamp(report: Report): DownloadStamp {
  return stampOf(report, describeSettings(report.settings), report.seed);
}

/** The stamp of the run whose clusters the course shows. */
export async function shownRunStamp(courseId: string): Promise<DownloadStamp> {
  const run = (await loadRuns(courseId)).find(({ status }) => status === 'finished');
  return run?.report ? { ...analysisStamp(run.report), run_out_of_date: run.outOfDate ? 'yes' : 'no' } : {};
}
