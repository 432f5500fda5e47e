import Form from 'next/form';
import { Link } from '@/app/_ui/link';
import { withQuery } from '@/app/_ui/pager';
import { LONGEST_NAME } from '@/lib/store/course/text-limits';
import { whole } from '@/lib/views/format';
import type { Query } from '@/lib/views/search';

interface Choice {
  /** The value of `show` in the address; undefined for the default. */
  show?: string;
  label: string;
  size: number;
}

/** The state of a student search box, as `searchStudents` returns it. */
export interface StudentBox {
  text: string;
  hidden: boolean;
}

const SEARCH_FORM = { role: 'search', className: 'flex w-full gap-2 sm:w-96' };

/** A list's search box and its choice of what to show, both kept in the address. */
export function Filters({
  query,
  search,
  students,
  choices = [],
}: {
  query: Query;
  /** The search box's label. Without it there is no box. */
  search?: string;
  /** Given if the box searches for students, whose names must stay out of the address. */
  students?: StudentBox;
  choices?: Choice[];
}) {
  const text = students?.text ?? query.q;
  const fields = (
    <>
      {query.show && <input type="hidden" name="show" value={query.show} />}
      <input
        key={`${text ?? ''} ${String(students?.hidden)}`}
        type="search"
        name="q"
        defaultValue={text}
        aria-label={search}
        placeholder={students?.hidden ? 'Pseudonym' : search}
        maxLength={LONGEST_NAME}
        // Autocomplete would offer a student's name in every other search box.
        autoComplete="off"
        className="field flex-1"
      />
      <button className="button">Search</button>
    </>
  );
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
      {students ? (
        <form method="post" action="/student-search" {...SEARCH_FORM}>
          {fields}
        </form>
      ) : (
        search && (
          <Form action="" prefetch={false} {...SEARCH_FORM}>
            {fields}
          </Form>
        )
      )}
    </div>
  );
}
