'use client';

import type { ComponentProps, MouseEvent } from 'react';
import { useAction, type ActionOutcome } from './use-action';

interface Props extends ComponentProps<'button'> {
  action: () => Promise<ActionOutcome>;
  /** If given, the user must confirm this question first. */
  confirm?: string;
}

export function ActionButton({ action, confirm, ...button }: Props) {
  const { run, pending, alert } = useAction();
  const onClick = (event: MouseEvent) => {
    // By the second half of a double click, another option's button may have moved under the pointer.
    if (event.detail > 1) return;
    if (!confirm || window.confirm(confirm)) run(action);
  };
  return (
    <>
      <button
        type="button"
        className="button button-small"
        disabled={pending}
        onClick={onClick}
        {...button}
      />
      {alert}
    </>
  );
}
