import Form from 'next/form';
import type { ReactNode } from 'react';
import type { Query } from '@/lib/views/search';

/** A form whose values are kept in the address. It is reset whenever the address changes. */
export function QueryForm({
  query,
  submit,
  children,
}: {
  query: Query;
  submit: string;
  children: ReactNode;
}) {
  return (
    <Form
      key={JSON.stringify(query)}
      action=""
      prefetch={false}
      scroll={false}
      className="flex flex-wrap items-end gap-2 print:hidden"
    >
      {children}
      <button className="button">{submit}</button>
    </Form>
  );
}

export function QueryField({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="flex max-w-full min-w-0 flex-col gap-0.5">
      <span className="text-xs text-soft">{label}</span>
      {children}
    </label>
  );
}
