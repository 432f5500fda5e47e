'use client';

import { useEffect, useRef, useState, type ReactNode } from 'react';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { useBench, type Saved } from './bench';

interface Props {
  /** `edited` has the text of each field that was changed, and `seen` is the version that the typing began from. */
  save: (edited: Partial<Record<string, string>>, seen: number) => Promise<Saved>;
  /** The form starts empty and so overwrites nothing. It is saved against the page's current version. */
  blank?: boolean;
  submit: string;
  className?: string;
  onDone: () => void;
  children: ReactNode;
}

/**
 * A form that is opened to edit something. The page may be redrawn while someone types, so it keeps the version
 * from when it opened. After a refusal the page shows the other change, and saving again replaces that.
 */
export function EditForm({ save, blank, className = 'flex flex-col items-start gap-3', ...rest }: Props) {
  const { seen, queueSave } = useBench();
  const [begun] = useState(seen);
  const holder = useRef<HTMLDivElement>(null);
  const [warned, setWarned] = useState(false);

  async function action() {
    const edited = editsIn(holder.current);
    const outcome = await queueSave(warned || blank ? seen : begun, (version) => save(edited, version));
    if (!outcome.conflict) return outcome;
    setWarned(true);
    return { error: `${outcome.error ?? ''} Save again to replace it with yours.` };
  }
  return (
    <div ref={holder}>
      <ActionForm action={action} className={className} {...rest} />
    </div>
  );
}

function editsIn(form: HTMLElement | null): Record<string, string> {
  const fields = [
    ...(form?.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>('input, textarea') ?? []),
  ];
  // A text area holds every line end as \n.
  const edited = fields.filter(({ value, defaultValue }) => value !== defaultValue.replace(/\r\n?/g, '\n'));
  return Object.fromEntries(edited.map(({ name, value }) => [name, value]));
}

export function EditField({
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
  // Keeps the value from when the form opened, even if the page is redrawn with another.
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

/** A button that is replaced by a form until the form is saved or closed. */
export function Opener({ label, children }: { label: string; children: (close: () => void) => ReactNode }) {
  const [open, setOpen] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => holder.current?.querySelector<HTMLElement>('input, textarea')?.focus(), [open]);
  const button = (
    <button type="button" className="button button-small" onClick={() => setOpen(!open)}>
      {open ? 'Cancel' : label}
    </button>
  );
  return (
    <>
      {button}
      {open && (
        <div ref={holder} data-editing className="order-last mt-2 basis-full">
          {children(() => setOpen(false))}
        </div>
      )}
    </>
  );
}
