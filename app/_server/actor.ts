import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import { GATE_HEADERS } from '@/lib/runtime/request-headers';
import { userOf, type Visitor } from '@/lib/store/accounts/sessions';
import type { User } from '@/lib/store/accounts/users';

export const signedInUser = cache(async () => userOf(await headers()));

/** Who is making this request. Every page and route asks here, and a stranger gets no further. */
export async function currentActor(): Promise<User> {
  const user = await signedInUser();
  if (user) return user;
  const page = await fromGate('page');
  if (!page) notFound();
  redirect(page === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(page)}`);
}

export async function visitor(): Promise<Visitor> {
  return { headers: await headers(), client: await fromGate('client') };
}

export async function fromGate(name: keyof typeof GATE_HEADERS): Promise<string> {
  return (await headers()).get(GATE_HEADERS[name]) ?? '';
}
