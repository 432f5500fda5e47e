'use server';

import { z } from 'zod';
import { act, actForAnyone } from '@/app/_server/act';
import { visitor } from '@/app/_server/actor';
import { personIn, textIn } from '@/app/_server/form';
import { resetLoginRateLimit } from '@/lib/store/accounts/login-rate-limit';
import { followLink } from '@/lib/store/accounts/password-links';
import { changePassword, signIn, signOut } from '@/lib/store/accounts/sessions';
import { ownAddress } from './own-address';

export async function enter(form: FormData) {
  return actForAnyone(async () => {
    await signIn(await visitor(), textIn(form, 'email'), textIn(form, 'password'), form.has('remember'));
    return ownAddress(textIn(form, 'next'));
  });
}

export async function join(token: string, form: FormData) {
  return actForAnyone(async () => {
    const [guest, password] = [await visitor(), textIn(form, 'password')];
    const email = await followLink(z.string().parse(token), password, personIn(form));
    await resetLoginRateLimit(email, guest.client);
    await signIn(guest, email, password, false);
    return '/';
  });
}

export async function leave() {
  return actForAnyone(async () => {
    await signOut((await visitor()).headers);
    return '/sign-in';
  });
}

export async function savePassword(form: FormData) {
  return act(async (actor) => {
    await changePassword(await visitor(), actor, textIn(form, 'present'), textIn(form, 'password'));
    return '/account?changed=yes';
  });
}
