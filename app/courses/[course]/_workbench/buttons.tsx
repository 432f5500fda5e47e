'use client';

import type { ComponentProps } from 'react';
import type { Decision } from '@/lib/store/labelling/decide';
import { useBench, type Picking } from './bench';

type ButtonProps = Omit<ComponentProps<'button'>, 'onClick' | 'about'> & { shortcut?: string };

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
      {children}{' '}
      {shortcut && (
        <kbd
          aria-hidden
          className="rounded border border-current/30 px-1 font-sans text-[11px]/4 uppercase opacity-75 max-sm:hidden"
        >
          {shortcut}
        </kbd>
      )}
    </button>
  );
}

export function DecisionButton({
  decision,
  about,
  onSent,
  ...button
}: ButtonProps & Pick<Picking, 'about' | 'onSent'> & { decision: Decision }) {
  const { decide } = useBench();
  const onPress = () => {
    onSent?.();
    decide(decision, about);
  };
  return <KeyButton onPress={onPress} {...button} />;
}

/** Opens a search for the cluster that a decision is about, which can also be a new misconception. */
export function PickerButton({ label, decision, about, named, onSent, ...button }: ButtonProps & Picking) {
  const { pick } = useBench();
  return (
    <KeyButton onPress={() => pick({ label, decision, about, named, onSent })} {...button}>
      {label}…
    </KeyButton>
  );
}
