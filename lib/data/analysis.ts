/** What a run is asked, what it reports on the way, and what it finds. */
import type { Device } from './research/models';

export interface Settings {
  /** `paper` is section 5.1 of the Option Tracing paper, unchanged. */
  method: 'default' | 'paper';
  seed: number;
  /** Fixes the number of clusters. */
  k?: number;
  /** Clusters only the options of this subject. */
  subject?: string;
  /** In the dashboard: scores the run by blind labels only. */
  blind?: boolean;
  /** Where the network trains. */
  device?: Device;
}

export const DEFAULT_SETTINGS: Settings = { method: 'default', seed: 1 };

/** The course shows only runs with the usual settings. How a run is scored changes nothing that it finds. */
export function isExperiment({ method, seed, k, subject }: Settings): boolean {
  const usual = method === DEFAULT_SETTINGS.method && seed === DEFAULT_SETTINGS.seed;
  return !usual || k !== undefined || subject !== undefined;
}

export interface EpochLoss {
  epoch: number;
  /** Mean log-loss per response. */
  training: number;
  validation: number;
}

export interface Progress {
  /** What is being done, in words for the user. */
  stage: string;
  /** Of the whole run, from 0 to 1. It never falls. */
  fraction: number;
  /** Every epoch so far. */
  losses: EpochLoss[];
}

export interface ClusterMember {
  option: number;
  /** From 0 to 1: how strongly the evidence links it to the rest of its cluster. 1 for a labelled option. */
  confidence: number;
  /** In the dashboard: a later run added it to a cluster whose support comes from an earlier run's test. */
  untested?: boolean;
}

/** "Of `choosers` students who chose `first`, `share` chose `second`; `baseline` of other students of the same ability did." */
export interface CoSelection {
  first: number;
  second: number;
  /** Students who chose `first` and also answered the question of `second`. */
  choosers: number;
  share: number;
  baseline: number;
}

export interface Support {
  /** The held-out students whose answers could test this cluster. */
  students: number;
  /** One-sided, and corrected for the number of clusters tested. */
  pValue: number;
  /** Roughly how many more students would settle a suggested cluster. Absent where responses give nothing to go on. */
  moreStudents?: number;
  /** In the dashboard: how often the cluster's options had been chosen when it was tested. */
  choices?: number;
  /** In the dashboard: the test is an earlier run's, which later runs have not repeated. */
  carriedOver?: boolean;
}

export interface Cluster {
  /** The misconception whose labels it grew from, if any. */
  misconception?: string;
  status: 'supported' | 'suggested';
  /** Most confident first. An option is in one cluster at most. */
  members: ClusterMember[];
  /** Absent where the method makes no test. */
  support?: Support;
  /** The few pairs of members that students most clearly chose together. */
  coSelections: CoSelection[];
}

/** The nominal response model: P(option | ability) is a softmax, within the question, of `bias + slope * ability`. */
export interface AbilityModel {
  /** Per option. */
  bias: Float32Array;
  slope: Float32Array;
}

/**
 * What responses say about pairs of wrong options, kept so that suggestions need no retraining.
 * Option `o` has entries `start[o]` up to `start[o + 1]`.
 */
export interface Links {
  start: Int32Array;
  other: Int32Array;
  /** Log-odds, from responses alone, in favour of the two being one error. */
  weight: Float32Array;
}

export interface Agreement {
  ari: number;
  fowlkesMallows: number;
}

export interface Baseline extends Agreement {
  name: 'one cluster per subject' | 'one cluster per question';
  /** The run's ARI less this one's, with its 95% paired bootstrap interval. */
  difference: { ari: number; low: number; high: number };
}

export interface Scores extends Agreement {
  /**
   * A label that guided a clustering never scores it. `reference`: the labels were given for scoring only.
   * `unguided`: the course's labels score a second clustering, made without them.
   */
  basis: 'reference' | 'unguided';
  labelledOptions: number;
  baselines: Baseline[];
}

export interface Training {
  /** The engine that ran, such as "onnxruntime-node 1.31.1 (native)". */
  engine: string;
  losses: EpochLoss[];
  bestEpoch: number;
  sizes: { dim: number; hidden: number };
  /** The share of a batch's steps that held no response. */
  padding: number;
}

/** A run's record of itself, as plain JSON: the content of `metrics.json`. */
export interface Report {
  /** Null where there is no label to score against. */
  clustering: Scores | null;
  clusters: { total: number; supported: number; clusteredOptions: number; wrongOptions: number };
  /** Null where there were too few responses to train the network. */
  training: Training | null;
  data: { students: number; questions: number; responses: number };
  settings: Settings;
  seed: number;
  fingerprint: string;
  version: string;
  /** Seconds per stage, and `total`. */
  timings: Record<string, number>;
  /** What the user should know, in whole sentences, such as how many copied sheets were set aside. */
  notices: string[];
}

export interface Analysis {
  clusters: Cluster[];
  ability: AbilityModel;
  links: Links;
  report: Report;
}

/** A student's state for one error after their last response. */
export interface Diagnosis {
  student: number;
  probability: number;
  /** The highest that it has been. */
  peak: number;
  /** Responses that chose one of the error's options, out of those that could have. */
  picked: number;
  chances: number;
}

/** A label that responses contradict. Each rate is how often an option's choosers picked the error's other options. */
export interface SuspectLabel {
  option: number;
  misconception: string;
  /** Those who chose the option, and had a chance to pick the others. */
  students: number;
  /** Their rate, and what their ability predicts. */
  share: number;
  expected: number;
  /** The same for those who chose its other options. */
  others: { share: number; expected: number };
}

/** What the dashboard's worker adds to an analysis, for experts. */
export interface Aids {
  /** Each option's x and y, NaN where it has no place. */
  map: Float32Array;
  doubts: SuspectLabel[];
}

export interface Suggestion {
  misconception: string;
  probability: number;
}

export type Reason = 'responses' | 'departure' | 'stem' | 'name' | 'subject';

export interface ExplainedSuggestion extends Suggestion {
  /** Strongest first. */
  reasons: Reason[];
  /** The labelled option that is most like the one in question. */
  example: number;
}
