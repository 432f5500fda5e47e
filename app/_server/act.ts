import { refresh } from 'next/cache';
import type { ActionOutcome } from '@/app/_ui/forms/use-action';
import { InputError } from '@/lib/data/input-error';
import { AccessError } from '@/lib/store/accounts/access';
import type { User } from '@/lib/store/accounts/users';
import { ConflictError } from '@/lib/store/labelling/changes/draft';
import { signedInUser } from './actor';

const SIGNED_OUT = 'You are signed out. Sign in again in another tab, then try this again.';

/** The body of a server action. `work` may resolve to the address to go to next. */
export async function act(work: (actor: User) => Promise<unknown>): Promise<ActionOutcome> {
  const actor = await signedInUser();
  return actor ? actForAnyone(() => work(actor)) : { error: SIGNED_OUT };
}

/** Like `act`, for the few actions that need no account, such as signing in. */
export async function actForAnyone(work: () => Promise<unknown>): Promise<ActionOutcome> {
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
