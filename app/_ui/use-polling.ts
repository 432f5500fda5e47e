import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';

/**
 * Follows work that the server is doing, and returns the latest reply from `address`. Redraws the page once the work
 * is over or deleted. Define `isWorking` outside the component: a new function restarts the polling.
 */
export function usePolling<State>(
  address: string,
  initial: State,
  isWorking: (state: State) => boolean,
  everyMs: number,
): State {
  const router = useRouter();
  const [state, setState] = useState(initial);
  useEffect(() => {
    const unmounted = new AbortController();
    async function poll() {
      try {
        const response = await fetch(address, { signal: unmounted.signal });
        const next = response.status === 404 ? undefined : ((await response.json()) as State);
        if (!next || !isWorking(next)) {
          router.refresh();
          return;
        }
        setState(next);
      } catch {
        // The server may be restarting. It resumes the work, so keep polling.
      }
      if (!unmounted.signal.aborted) setTimeout(() => void poll(), everyMs);
    }
    void poll();
    return () => unmounted.abort();
  }, [address, everyMs, isWorking, router]);
  return state;
}
