import type { Progress } from '@/lib/data/analysis';
import type { Job, RunKind } from '@/lib/store/runs/queue';

/** Loads what a run needs, computes, and stores the result together with `markFinished`. */
type Performer = (job: Job<never>, onProgress: (progress: Progress) => void) => Promise<void>;

/** Each loads its own code when it runs, so that none waits for another's libraries. */
export const PERFORMERS: Record<RunKind, () => Promise<Performer>> = {
  analysis: async () => (await import('./analysis')).performAnalysis,
  comparison: async () => (await import('./comparison')).performComparison,
  import: async () => (await import('./import')).performImport,
};
