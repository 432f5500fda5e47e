/** A comparison is a run that tries several models, or several clusterings, and changes nothing in the course. */
import type { Agreement, Baseline, Report, Settings } from '@/lib/data/analysis';
import type { Evaluation, Protocol, Trial } from './evaluation';
import { MODELS, type ModelName, type Task } from './models';

export interface ModelSettings {
  of: 'models';
  trials: Trial[];
  protocol: Protocol;
  keepPredictions: boolean;
}

export interface ClusteringSettings extends Pick<Settings, 'subject' | 'blind'> {
  of: 'clusterings';
  methods: Settings['method'][];
  /** Null lets the method choose. */
  ks: (number | null)[];
  seeds: number[];
}

export type ComparisonSettings = ModelSettings | ClusteringSettings;

/** The most values of k, and the most seeds, in one comparison. */
export const MOST_VALUES = 10;

export type Provenance = Pick<Report, 'data' | 'fingerprint' | 'version'>;

/** The largest labels and clusters, and how many options each pair shares. */
export interface Contingency {
  labels: string[];
  /** Numbered from 1, as in `clusters.csv`. */
  clusters: number[];
  /** Per label: a count for each of `clusters`, then for all others, then for no cluster. */
  counts: number[][];
}

/** The scores and the table are absent where fewer than two options have a label. */
export interface ClusteringResult extends Partial<Agreement> {
  method: Settings['method'];
  k: number | null;
  seed: number;
  clusters: number;
  contingency?: Contingency;
}

export interface Stability extends Pick<ClusteringResult, 'method' | 'k'> {
  /** The mean ARI between two seeds' clusterings, over all wrong options. Absent with one seed. */
  ari?: number;
}

/** It grows while the run goes on, so a cancelled run keeps what it had finished. */
export interface ComparisonReport extends Provenance {
  evaluations: Evaluation[];
  clusterings: ClusteringResult[];
  stability: Stability[];
  labelledOptions: number;
  baselines: Omit<Baseline, 'difference'>[];
  /** What could not be tried, and why. */
  failures: { what: string; reason: string }[];
}

/** What a report lacks of what was asked for. A result is one trial, or one method with one seed. */
export interface Shortfall {
  finished: number;
  planned: number;
  missing: string[];
}

/** Undefined for a whole report. One is partial while it runs, once cancelled, and where something was left out. */
export function shortfallOf(settings: ComparisonSettings, report: ComparisonReport): Shortfall | undefined {
  const [planned, held] =
    settings.of === 'models'
      ? [settings.trials.map(trialTitle), report.evaluations.map(trialTitle)]
      : [
          settings.methods.flatMap((method) => settings.seeds.map((seed) => seedTitle({ method, seed }))),
          report.clusterings.map(seedTitle),
        ];
  const missing = planned.filter((title) => !held.includes(title));
  if (missing.length === 0) return undefined;
  return { finished: planned.length - missing.length, planned: planned.length, missing };
}

/** The settings, less the models, methods and seeds of which a report holds nothing. */
export function settingsHeld(settings: ComparisonSettings, report: ComparisonReport): ComparisonSettings {
  if (settings.of === 'models') return { ...settings, trials: report.evaluations };
  const held = <Name extends 'method' | 'seed'>(name: Name) => [
    ...new Set(report.clusterings.map((each) => each[name])),
  ];
  return { ...settings, methods: held('method'), seeds: held('seed') };
}

type SeedRun = Pick<ClusteringResult, 'method' | 'seed'>;

function seedTitle({ method, seed }: SeedRun): string {
  return `${METHOD_TITLES[method]} (seed ${seed})`;
}

/** Each seed's clusters are stored apart as it ends. They download as one file, whose name is before the slash. */
export function clustersFile({ method, seed }: SeedRun): string {
  return `${method}-clusters.csv/${seed}`;
}

/** Each model runs in its own setup. A baseline runs in every setup that one of the other models uses. */
export function trialsOf(models: readonly ModelName[], tasks: readonly Task[]): Trial[] {
  return tasks.flatMap((task) => {
    const able = models.filter((model) => MODELS[model].tasks.includes(task));
    const isBaseline = (model: ModelName) => MODELS[model].source === 'baseline';
    const contested = new Set(able.flatMap((model) => (isBaseline(model) ? [] : MODELS[model].setups[0])));
    return able.flatMap((model) => {
      const setups = isBaseline(model) && contested.size > 0 ? [...contested] : [MODELS[model].setups[0]];
      return setups.map((setup) => ({ model, setup, task }));
    });
  });
}

/** For addresses and file names. */
export function trialName({ model, setup, task }: Trial): string {
  return `${model}-${setup}-${task}`;
}

export function trialTitle({ model, setup, task }: Trial): string {
  return `${MODELS[model].title} (${setup.toUpperCase()}, ${task === 'option' ? 'options' : task})`;
}

export const METHOD_TITLES: Record<Settings['method'], string> = {
  default: 'Default',
  paper: 'The paper’s recipe',
};
