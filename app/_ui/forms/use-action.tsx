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

/** Calls a server action, and tracks whether it is pending and the error to show if it fails. */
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
      // Runs inside the transition, so that a form closes only once the page shows what it saved.
      if (onDone) startTransition(onDone);
      if (outcome.next) {
        router.push(outcome.next);
        // Navigating alone would not redraw the layouts that both addresses share.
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
