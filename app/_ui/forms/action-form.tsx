'use client';

import type { ReactNode } from 'react';
import { useAction, type ActionOutcome } from './use-action';

interface Props {
  action: (form: FormData) => Promise<ActionOutcome>;
  submit: string;
  className: string;
  children: ReactNode;
  onDone?: () => void;
}

/** Unlike a form with React's own `action`, it keeps what was typed when the server refuses it. */
export function ActionForm({ action, submit, className, children, onDone }: Props) {
  const { run, pending, alert } = useAction();
  return (
    <form
      // If it is sent before its script has loaded, what was typed must not end up in the address.
      method="post"
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        run(() => action(form), onDone);
      }}
    >
      {children}
      <button className="button button-primary" disabled={pending}>
        {submit}
      </button>
      {alert}
    </form>
  );
}
