import { useEffect, useRef } from 'react';
import { noAnswer } from '@/app/_ui/forms/use-action';
import type { Bench } from './bench';

/** Sends a page's saves one at a time, so that the server does not see them as conflicting with each other. */
export function useSaveQueue(): Bench['queueSave'] {
  const queue = useRef({ last: Promise.resolve({}), waiting: 0, ownVersions: new Set<number | undefined>() });
  useEffect(() => {
    const warn = (event: Event) => queue.current.waiting > 0 && event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, []);

  return (seen, action) => {
    const own = queue.current;
    own.waiting++;
    return (own.last = own.last.then(async () => {
      while (own.ownVersions.has(seen + 1)) seen++;
      const outcome = await action(seen).catch(noAnswer);
      if ('version' in outcome) own.ownVersions.add(outcome.version);
      own.waiting--;
      return outcome;
    }));
  };
}
