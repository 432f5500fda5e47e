import type { ReactNode } from 'react';

/** Says why there is nothing here. Its children are buttons or links for what to do next. */
export function Empty({ title, text, children }: { title: string; text: string; children?: ReactNode }) {
  return (
    <div className="card flex flex-col items-center gap-1 px-6 py-12 text-center">
      <h2>{title}</h2>
      <p className="max-w-md text-soft">{text}</p>
      {children && <div className="mt-3 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
