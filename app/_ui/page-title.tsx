import type { ReactNode } from 'react';

/** A page's heading. Its children say what the page is for. */
export function PageTitle({ title, children }: { title: ReactNode; children: ReactNode }) {
  return (
    <div>
      <h1>{title}</h1>
      <p className="mt-1 text-soft">{children}</p>
    </div>
  );
}
