import type { Aids, Analysis, Progress, Settings } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Guidance, Label } from '@/lib/data/guidance';
import { InputError } from '@/lib/data/input-error';

/** What the worker sends to its computing child, once. */
export interface Task {
  data: Dataset;
  settings: Settings;
  guidance: Guidance;
  reference?: Label[];
}

export type Outcome =
  { kind: 'finished'; analysis: Analysis; aids: Aids } | { kind: 'failed'; reason: string };

/** What the child sends back: progress any number of times, then one outcome. */
export type Reply = { kind: 'progress'; progress: Progress } | Outcome;

/** Words for the user. A fault that is not theirs is also logged in full. */
export function failure(error: unknown): Outcome & { kind: 'failed' } {
  if (error instanceof InputError) return { kind: 'failed', reason: error.message };
  console.error(error);
  return {
    kind: 'failed',
    reason: 'Misstep met a fault of its own. The terminal that runs it has the details.',
  };
}
