import { cookies } from 'next/headers';

export const HIDE_NAMES = 'misstep-hide-names';

/** Names are then never sent to the browser, so no title, tooltip or list can give one away. */
export async function namesHidden(): Promise<boolean> {
  return (await cookies()).has(HIDE_NAMES);
}
