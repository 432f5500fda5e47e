'use client';

import { useState, type ReactNode } from 'react';
import { ActionForm } from '@/app/_ui/action-form';
import type { Outcome } from '@/app/_ui/use-action';
import { useBench } from './bench';

interface Props {
  /** `field` reads what was typed, and `seen` is the version that the typing began from. */
  save: (field: (name: string) => string, seen: number) => Promise<Outcome>;
  submit: string;
  className?: string;
  onDone: () => void;
  children: ReactNode;
}

/**
 * A form that is opened to edit something. The page may be redrawn while someone types, so it keeps the version
 * from when it opened. After a refusal the page shows the other change, and saving again replaces that.
 */
export function EditForm({ save, className = 'flex flex-col items-start gap-3', ...form }: Props) {
  const { seen } = useBench();
  const [begun] = useState(seen);
  const [warned, setWarned] = useState(false);

  async function action(typed: FormData) {
    const outcome = await save((name) => typed.get(name) as string, warned ? seen : begun);
    if (!outcome.conflict) return outcome;
    setWarned(true);
    return { error: `${outcome.error ?? ''} Save again to replace it with yours.` };
  }
  return <ActionForm action={action} className={className} {...form} />;
}

export function Field({
  label,
  name,
  value,
  rows,
}: {
  label: string;
  name: string;
  value: string;
  rows?: number;
}) {
  // What was there on opening, whatever the page is redrawn with.
  const [initial] = useState(value);
  const control = { name, defaultValue: initial, autoComplete: 'off' };
  return (
    <label className="flex w-full flex-col gap-1">
      <span className="text-xs text-soft">{label}</span>
      {rows ? (
        <textarea {...control} rows={rows} className="field h-auto py-1.5" />
      ) : (
        <input {...control} className="field" />
      )}
    </label>
  );
}

/** A button that gives way to a form until that is saved or closed. */
export function Opener({ label, children }: { label: string; children: (close: () => void) => ReactNode }) {
  const [open, setOpen] = useState(false);
  const button = (
    <button type="button" className="button button-small" onClick={() => setOpen(!open)}>
      {open ? 'Cancel' : label}
    </button>
  );
  return (
    <>
      {button}
      {open && <div className="order-last mt-2 basis-full">{children(() => setOpen(false))}</div>}
    </>
  );
}
