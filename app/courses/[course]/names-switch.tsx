'use client';

import { useAction } from '@/app/_ui/forms/use-action';
import { hideNames } from './names-action';

export function NamesSwitch({ hidden }: { hidden: boolean }) {
  const { run, alert } = useAction();
  return (
    <>
      <button
        type="button"
        role="switch"
        aria-checked={hidden}
        onClick={() => run(() => hideNames(!hidden))}
        className="group ml-2 flex h-8 shrink-0 cursor-pointer items-center gap-1.5 text-xs text-soft print:hidden"
      >
        <span className="flex h-4 w-7 rounded-full bg-edge p-0.5 group-aria-checked:justify-end group-aria-checked:bg-accent">
          <span className="size-3 rounded-full bg-card" />
        </span>
        Hide names
      </button>
      {alert}
    </>
  );
}
