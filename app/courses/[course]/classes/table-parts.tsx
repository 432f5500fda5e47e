import type { ReactNode } from 'react';

/** A table that scrolls sideways on a narrow screen, by keyboard too. */
export function Scrolling({
  label,
  className = '',
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={`relative overflow-x-auto print:overflow-visible ${className}`}
    >
      {children}
    </div>
  );
}

export function CsvLink({ href, children = 'Download CSV' }: { href: string; children?: string }) {
  return (
    <a href={href} download className="button">
      {children}
    </a>
  );
}

/** A section's heading, what it means, and its buttons. */
export function Heading({
  title,
  text,
  children,
}: {
  title: ReactNode;
  text?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex break-after-avoid flex-wrap items-end justify-between gap-x-6 gap-y-2">
      <div className="min-w-0 flex-[1_1_auto] sm:basis-40">
        <h2 className="text-base">{title}</h2>
        {text && <p className="max-w-3xl text-soft">{text}</p>}
      </div>
      {children && <div className="flex flex-wrap gap-2 print:hidden">{children}</div>}
    </div>
  );
}
