import { useEffect, useRef } from 'react';
import { noAnswer } from '@/app/_ui/forms/use-action';
import type { Bench } from './bench';

/** Makes a page's saves one after another, so that none is taken for a rival of the next. */
export function useTurns(): Bench['inTurn'] {
  const turns = useRef({ last: Promise.resolve({}), waiting: 0, ownVersions: new Set<number | undefined>() });
  useEffect(() => {
    const warn = (event: Event) => turns.current.waiting > 0 && event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, []);

  return (seen, action) => {
    const own = turns.current;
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
