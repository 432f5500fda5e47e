'use client';

import type { ComponentProps } from 'react';
import { useAction, type Outcome } from './use-action';

interface Props extends ComponentProps<'button'> {
  action: () => Promise<Outcome>;
  /** A question to ask first. */
  confirm?: string;
}

export function ActionButton({ action, confirm, ...button }: Props) {
  const { run, pending, alert } = useAction();
  const onClick = () => {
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
