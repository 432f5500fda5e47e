import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';

export interface ActionOutcome {
  error?: string;
  /** Someone else got there first. The page has been redrawn with their change. */
  conflict?: boolean;
  /** The address to go to. */
  next?: string;
}

export const noAnswer = (): ActionOutcome => ({
  error: 'That did not go through. Check that Misstep is still running, then try again.',
});

/** Calls the server, and holds what a control shows meanwhile and if it fails. */
export function useAction() {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<string>();

  function run(action: () => Promise<ActionOutcome>, onDone?: () => void) {
    setError(undefined);
    startTransition(async () => {
      const outcome = await action().catch(noAnswer);
      setError(outcome.error);
      if (outcome.error) return;
      // As part of the transition, so that a form closes only once the page shows what it saved.
      if (onDone) startTransition(onDone);
      if (outcome.next) {
        router.push(outcome.next);
        // The layouts that both addresses share show what changed too.
        router.refresh();
      }
    });
  }

  const alert = error && (
    <p role="alert" className="basis-full text-bad">
      {error}
    </p>
  );
  return { run, pending, error, alert };
}
