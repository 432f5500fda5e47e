import { describeSettings } from '@/app/_server/run-stamp';
import { describeReport, kTitle } from '@/app/courses/[course]/research/describe';
import { overSeeds } from '@/app/courses/[course]/research/over-seeds';
import type { Report } from '@/lib/data/analysis';
import {
  METHOD_TITLES,
  trialTitle,
  type ComparisonReport,
  type ComparisonSettings,
  type Provenance,
} from '@/lib/data/research/comparison';
import { FIGURE_DIGITS, FIGURE_TITLES, FIGURES } from '@/lib/data/research/evaluation';
import { describeData } from '@/lib/views/format';

/** One line about a run. Two runs' facts share a row where their group and name are the same. */
export interface Fact {
  group: string;
  name: string;
  value?: string | number;
  digits?: number;
}

export function factsOfAnalysis(report: Report, derivedLabels: number): Fact[] {
  const { clusters, clustering, timings } = report;
  const group = 'Clusters';
  return [
    ...record(report, describeSettings(report.settings)),
    { group, name: 'Clusters', value: clusters.total, digits: 0 },
    { group, name: 'Supported', value: clusters.supported, digits: 0 },
    { group, name: 'Wrong options clustered', value: clusters.clusteredOptions, digits: 0 },
    { group, name: 'ARI', value: clustering?.ari },
    { group, name: 'Fowlkes-Mallows', value: clustering?.fowlkesMallows },
    ...labelFacts(clustering?.labelledOptions, derivedLabels),
    { group, name: 'Seconds', value: timings.total, digits: 1 },
  ];
}

export function factsOfComparison(
  settings: ComparisonSettings,
  report: ComparisonReport,
  derivedLabels: number,
): Fact[] {
  return [
    ...record(report, describeReport(settings, report)),
    ...(settings.of === 'clusterings' ? labelFacts(report.labelledOptions, derivedLabels) : []),
    ...report.evaluations.flatMap((evaluation) =>
      FIGURES.map((name) => ({
        group: trialTitle(evaluation),
        name: FIGURE_TITLES[name],
        value: evaluation[name],
        digits: FIGURE_DIGITS[name],
      })),
    ),
    ...overSeeds(report).flatMap(({ method, k, ari, fowlkesMallows, stability }) =>
      Object.entries({ ARI: ari.mean, 'Fowlkes-Mallows': fowlkesMallows.mean, Stability: stability }).map(
        ([name, value]) => ({ group: `${METHOD_TITLES[method]}, k ${kTitle(k)}`, name, value }),
      ),
    ),
  ];
}

function record({ data, fingerprint, version }: Provenance, settings: string): Fact[] {
  const values = {
    Settings: settings,
    Data: describeData(data),
    Fingerprint: fingerprint,
    'Misstep version': version,
  };
  return Object.entries(values).map(([name, value]) => ({ group: 'Record', name, value }));
}

function labelFacts(labelledOptions: number | undefined, derivedLabels: number): Fact[] {
  const group = 'Labels';
  return [
    { group, name: 'Labelled options scored', value: labelledOptions, digits: 0 },
    { group, name: 'Accepted from Misstep’s proposals, which flatters ARI', value: derivedLabels, digits: 0 },
  ];
}
