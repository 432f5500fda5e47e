import type { Progress } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';

export type Outcome = { kind: 'finished' } | { kind: 'failed'; reason: string };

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
