import { cookies } from 'next/headers';
import { HIDE_NAMES } from '@/app/_ui/names-cookie';

/** Whether "Hide names" is on. Names are then never sent to the browser, so no tooltip or list can give one away. */
export async function namesHidden(): Promise<boolean> {
  // For the rest of the request that deletes it, a cookie is still there with an empty value.
  return (await cookies()).get(HIDE_NAMES.name)?.value === HIDE_NAMES.value;
}

/** Refuses a download that is of no use without names, while they are hidden. */
export function refusalWhileHidden(): Response {
  return new Response('This file holds students’ names. Turn off “Hide names” to download it.', {
    status: 409,
  });
}
