// Long work in the web server leaves gaps, in which other requests are answered.
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Steps } from '@/lib/data/steps';

const STRETCH_MS = { awaited: 10, spare: 4 };

/**
 * Gives a function to await between steps, which yields to other requests. `spare` work takes only half of the
 * time.
 */
export function timeSlicer(kind: keyof typeof STRETCH_MS = 'awaited'): () => Promise<void> | undefined {
  let due = performance.now() + STRETCH_MS[kind];
  const rest = async () => {
    await (kind === 'spare' ? setTimeout(STRETCH_MS.spare, undefined, { ref: false }) : setImmediate());
    due = performance.now() + STRETCH_MS[kind];
  };
  return () => (performance.now() < due ? undefined : rest());
}

export async function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  const pause = timeSlicer();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    const rest = pause();
    if (rest) await rest;
  }
}
