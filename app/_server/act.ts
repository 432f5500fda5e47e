import { refresh } from 'next/cache';
import type { Outcome } from '@/app/_ui/use-action';
import { InputError } from '@/lib/data/input-error';
import { AccessError, type Actor } from '@/lib/db/access';
import { ConflictError } from '@/lib/db/changes/draft';
import { currentActor } from './actor';

/** The body of a server action. `work` may resolve to the address to go to next. */
export async function act(work: (actor: Actor) => Promise<unknown>): Promise<Outcome> {
  try {
    const next = await work(await currentActor());
    if (typeof next === 'string') return { next };
    refresh();
    return {};
  } catch (error) {
    if (error instanceof ConflictError) {
      refresh();
      return { error: error.message, conflict: true };
    }
    if (error instanceof InputError || error instanceof AccessError) return { error: error.message };
    throw error;
  }
}
