import { stampOf, type DownloadStamp } from '@/app/_server/download';
import {
  METHOD_TITLES,
  settingsHeld,
  shortfallOf,
  type ComparisonReport,
  type ComparisonSettings,
  type Shortfall,
} from '@/lib/data/research/comparison';
import type { Protocol } from '@/lib/data/research/evaluation';
import { MODELS } from '@/lib/data/research/models';
import { count } from '@/lib/views/format';

export function describeComparison(settings: ComparisonSettings): string {
  if (settings.of === 'models') {
    const models = [...new Set(settings.trials.map(({ model }) => MODELS[model].title))];
    const named = models.length > 3 ? count(models.length, 'model') : models.join(', ');
    return `${named}; ${describeProtocol(settings.protocol)}`;
  }
  const { methods, ks, seeds, subject, blind } = settings;
  return [
    `Clusterings: ${methods.map((method) => METHOD_TITLES[method].toLowerCase()).join(' and ')}`,
    `k ${ks.map(kTitle).join(', ')}`,
    `${seeds.length > 1 ? 'seeds' : 'seed'} ${seeds.join(', ')}`,
    ...(subject === undefined ? [] : [`only ${subject}`]),
    ...(blind ? ['scored by blind labels'] : []),
  ].join('; ');
}

export function describeProtocol({ folds, onlyFold, seed, preset, hidden, dim, epochs }: Protocol): string {
  return [
    onlyFold ? `fold ${onlyFold} of ${folds}` : `${folds} folds`,
    `seed ${seed}`,
    preset && 'the paper’s preset',
    hidden && `state size ${hidden}`,
    dim && `embedding size ${dim}`,
    epochs && `at most ${count(epochs, 'epoch')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function kTitle(k: number | null): string {
  return k === null ? 'auto' : String(k);
}

export function describeShortfall({ finished, planned }: Shortfall): string {
  return `Partial: ${finished} of ${count(planned, 'result')}.`;
}

/** Describes what the report holds, which may be less than was requested. */
export function describeReport(settings: ComparisonSettings, report: ComparisonReport): string {
  const shortfall = shortfallOf(settings, report);
  const held = describeComparison(settingsHeld(settings, report));
  return shortfall ? `${describeShortfall(shortfall)} ${held}` : held;
}

export function comparisonStamp(settings: ComparisonSettings, report: ComparisonReport): DownloadStamp {
  const held = settingsHeld(settings, report);
  const seed = held.of === 'models' ? held.protocol.seed : held.seeds.join(' ');
  return stampOf(report, describeReport(settings, report), seed);
}
