'use client';

import type { ComponentProps } from 'react';
import type { Decision } from '@/lib/db/decide';
import { useBench } from './bench';
import { Key } from './keys';

export type ButtonProps = Omit<ComponentProps<'button'>, 'onClick'> & { shortcut?: string };

export function KeyButton({ shortcut, onPress, children, ...button }: ButtonProps & { onPress: () => void }) {
  return (
    <button
      type="button"
      className="button button-small"
      aria-keyshortcuts={shortcut}
      onClick={({ detail }) => {
        // By the second half of a double click, another option's button may have moved under the pointer.
        if (detail < 2) onPress();
      }}
      {...button}
    >
      {children} <Key name={shortcut} />
    </button>
  );
}

export function DecisionButton({
  decision,
  onDone,
  ...button
}: ButtonProps & { decision: Decision; onDone?: () => void }) {
  const { decide } = useBench();
  return <KeyButton onPress={() => decide(decision, onDone)} {...button} />;
}

export function GoButton({ address, ...button }: ButtonProps & { address: string }) {
  const { go } = useBench();
  return <KeyButton onPress={() => go(address)} {...button} />;
}
