'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { fromGate } from '@/app/_server/actor';
import { personIn } from '@/app/_server/form';
import type { Actor } from '@/lib/store/accounts/access';
import { issueLink } from '@/lib/store/accounts/password-links';
import { createUser, removeUser, updateUser } from '@/lib/store/accounts/users';

const id = z.string();

export async function invite(form: FormData) {
  return withLink((actor) => createUser(actor, personIn(form)).then((user) => user.id));
}

export async function renewLink(userId: string) {
  return withLink(() => Promise.resolve(id.parse(userId)));
}

/** Saves only the fields that were edited, since someone else may have changed the others meanwhile. */
export async function saveAccount(userId: string, form: FormData) {
  return act(async (actor) => {
    const shown = new Map(Object.entries(personIn(form, 'shown-')));
    const edits = Object.entries(personIn(form)).filter(([field, value]) => value !== shown.get(field));
    await updateUser(actor, id.parse(userId), Object.fromEntries(edits));
    // Stay on this page, where a former administrator can be given roles.
    return edits.some(([field]) => field === 'administrator') ? undefined : '/admin/accounts';
  });
}

export async function removeAccount(userId: string) {
  return act(async (actor) => {
    await removeUser(actor, id.parse(userId));
    return '/admin/accounts';
  });
}

/** Only a link's hash is stored, so this reply is the only time that the link can be shown. */
async function withLink(userOf: (actor: Actor) => Promise<string>) {
  let link: string | undefined;
  const outcome = await act(async (actor) => {
    link = (await fromGate('origin')) + (await issueLink(actor, await userOf(actor)));
  });
  return { ...outcome, link };
}
