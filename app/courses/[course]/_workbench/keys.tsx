'use client';

import { useEffect } from 'react';

/** A key presses the control that names it in `aria-keyshortcuts`, so no shortcut is without a button. */
export function useShortcuts(): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const typing =
        event.target instanceof Element &&
        event.target.closest('input:not([type=checkbox]), textarea, select, dialog');
      if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const control = document.querySelector<HTMLElement>(
        `[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`,
      );
      if (!control) return;
      event.preventDefault();
      control.click();
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}

export function Key({ name }: { name?: string }) {
  if (!name) return null;
  return (
    <kbd
      aria-hidden
      className="rounded border border-current/30 px-1 font-sans text-[11px]/4 uppercase opacity-75 max-sm:hidden"
    >
      {name}
    </kbd>
  );
}
