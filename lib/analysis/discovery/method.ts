import type { Analysis, Settings, Training } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Guidance } from '@/lib/data/guidance';
import type { Random } from '@/lib/data/random';
import type { EVIDENCE_SOURCES } from './evidence/registry';
import type { Stages } from './stages';

/** The parts of the default method that the benchmark leaves out in turn. */
export type MethodPart = 'network' | 'latent-classes' | keyof typeof EVIDENCE_SOURCES;

/** What a method is given. It never sees the labels that score it. */
export interface DiscoveryInput {
  data: Dataset;
  /** The wrong options to cluster. */
  options: number[];
  settings: Settings;
  guidance: Guidance;
  without: readonly MethodPart[];
  random: Random;
  stages: Stages;
}

export interface Discovered extends Omit<Analysis, 'report'> {
  /** The clusters as they are without guidance: `k` of them, or as many as the method sees fit. */
  unguided: (k?: number) => number[][];
  training: Training | null;
  notices: string[];
}

export type DiscoveryMethod = (input: DiscoveryInput) => Promise<Discovered>;
