'use server';

import { cookies } from 'next/headers';
import { act } from '@/app/_server/act';
import { HIDE_NAMES } from '@/app/_ui/names-cookie';

/** Sets "Hide names" until the browser is closed. */
export async function hideNames(hidden: boolean) {
  return act(async () => {
    const jar = await cookies();
    if (hidden) jar.set({ ...HIDE_NAMES, sameSite: 'lax' });
    else jar.delete(HIDE_NAMES.name);
  });
}
