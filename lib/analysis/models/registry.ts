import type { ModelName } from '@/lib/data/research/models';
import type { Model } from './model';

/** Each loads when it is asked for, so that a baseline does not wait for the engine. */
export const REGISTRY: Record<ModelName, () => Promise<Model>> = {
  majority: async () => (await import('./baselines/majority')).majority,
  nrm: async () => (await import('./nrm')).nrm,
  ncf: async () => (await import('./ncf')).ncf,
  'po-bidkt': async () => (await import('./po-bidkt')).poBidkt,
  'po-bidkt-pairs': async () => (await import('./po-bidkt-pairs')).poBidktPairs,
  bigikt: async () => (await import('./bigikt')).bigikt,
  dkt: async () => (await import('./dkt')).dkt,
  dkvmn: async () => (await import('./dkvmn')).dkvmn,
  akt: async () => (await import('./akt')).akt,
  'always-correct': async () => (await import('./baselines/always-correct')).alwaysCorrect,
  bernoulli: async () => (await import('./per-subject/bernoulli')).bernoulli,
  logistic: async () => (await import('./per-subject/logistic')).logistic,
  'average-response': async () => (await import('./baselines/average-response')).averageResponse,
  bkt: async () => (await import('./per-subject/bkt')).bkt,
  'clustered-bkt': async () => (await import('./per-subject/clustered-bkt')).clusteredBkt,
};
