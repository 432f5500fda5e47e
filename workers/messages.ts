import type { Progress } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { logFault } from '@/lib/runtime/log';
import { explained } from '@/lib/store/db/storage-error';

export type RunOutcome = { kind: 'finished' } | { kind: 'failed'; reason: string };

/** What the child sends back: progress any number of times, then one outcome. */
export type Reply = { kind: 'progress'; progress: Progress } | RunOutcome;

/** The file descriptor on which a child says why it is about to kill itself. */
export const LAST_WORDS = 3;

/** Turns an error into a failure with a reason for the user. One that bad input did not cause is also logged. */
export function failure(thrown: unknown): RunOutcome & { kind: 'failed' } {
  const error = explained(thrown);
  if (error instanceof InputError) return { kind: 'failed', reason: error.message };
  logFault('run met a fault', error);
  return {
    kind: 'failed',
    reason: 'Misstep met a fault of its own. Its log has the details.',
  };
}
