import Form from 'next/form';
import { whole } from './format';
import { Link } from './link';
import { withQuery, type Query } from './pager';

interface Choice {
  /** The value of `show` in the address; undefined for the default. */
  show?: string;
  label: string;
  size: number;
}

/** A list's search box and its choice of what to show, both kept in the address. */
export function Filters({
  query,
  search,
  choices = [],
}: {
  query: Query;
  /** What the box searches. Without it there is none. */
  search?: string;
  choices?: Choice[];
}) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 print:hidden">
      {choices.length > 0 && (
        <nav aria-label="Show" className="flex flex-wrap gap-1">
          {choices.map(({ show, label, size }) => (
            <Link
              key={label}
              href={withQuery({ q: query.q }, { show })}
              aria-current={show === query.show ? 'true' : undefined}
              className="rounded-md px-2.5 py-1.5 text-soft hover:text-ink aria-[current]:bg-line/70 aria-[current]:text-ink"
            >
              {label} <span className="text-xs tabular-nums">{whole(size)}</span>
            </Link>
          ))}
        </nav>
      )}
      {search && (
        <Form action="" prefetch={false} role="search" className="flex w-full gap-2 sm:w-96">
          {query.show && <input type="hidden" name="show" value={query.show} />}
          <input
            key={query.q}
            type="search"
            name="q"
            defaultValue={query.q}
            aria-label={search}
            placeholder={search}
            className="field flex-1"
          />
          <button className="button">Search</button>
        </Form>
      )}
    </div>
  );
}
