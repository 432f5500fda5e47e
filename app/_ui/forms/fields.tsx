import { useId, type ComponentProps, type ReactNode } from 'react';

export function TextField({
  label,
  hint,
  ...input
}: { label: string; hint?: string } & ComponentProps<'input'>) {
  const id = useId();
  return (
    <div className="flex flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input id={id} required aria-describedby={hint && `${id}-hint`} className="field" {...input} />
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-soft">
          {hint}
        </p>
      )}
    </div>
  );
}

/** A compact field, for a row of settings. */
export function Labelled({
  label,
  className,
  children,
}: {
  label: string;
  className: string;
  children: ReactNode;
}) {
  return (
    <label className={`flex flex-col gap-1 ${className}`}>
      <span className="text-xs text-soft">{label}</span>
      {children}
    </label>
  );
}

export function TickBox({ children, ...input }: { children: ReactNode } & ComponentProps<'input'>) {
  return (
    <label className="flex min-h-6 items-baseline gap-2">
      <input type="checkbox" className="shrink-0 translate-y-0.5" {...input} />
      <span className="min-w-0">{children}</span>
    </label>
  );
}

/** A card with a heading, what it is for, and its controls. */
export function Panel({ title, text, children }: { title: string; text?: ReactNode; children?: ReactNode }) {
  return (
    <section aria-label={title} className="card flex flex-col gap-3 p-4">
      <div>
        <h2>{title}</h2>
        {text && <p className="mt-1 text-soft">{text}</p>}
      </div>
      {children}
    </section>
  );
}

/** The classes of an `ActionForm` whose fields are stacked vertically. */
export const STACKED = 'flex flex-col gap-3 [&>button]:self-start [&>p]:basis-auto';
