import { refresh } from 'next/cache';
import type { Outcome } from '@/app/_ui/use-action';
import { InputError } from '@/lib/data/input-error';
import { AccessError } from '@/lib/db/access';
import { ConflictError } from '@/lib/db/changes/draft';
import type { User } from '@/lib/db/users';
import { signedInUser } from './actor';

const SIGNED_OUT = 'You are signed out. Sign in again in another tab, then try this again.';

/** The body of a server action. `work` may resolve to the address to go to next. */
export async function act(work: (actor: User) => Promise<unknown>): Promise<Outcome> {
  const actor = await signedInUser();
  return actor ? actForAnyone(() => work(actor)) : { error: SIGNED_OUT };
}

/** The same for the few actions that need no account. */
export async function actForAnyone(work: () => Promise<unknown>): Promise<Outcome> {
  try {
    const next = await work();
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
