import { whole } from '@/lib/views/format';
import type { Query } from '@/lib/views/search';
import { Link } from './link';

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

export async function readQuery(searchParams: SearchParams): Promise<Query> {
  return Object.fromEntries(
    Object.entries(await searchParams).map(([name, value]) => [name, [value].flat()[0]?.trim()]),
  );
}

/** The present address with some of its query changed. Empty values are dropped. */
export function withQuery(query: Query, changes: Query): string {
  const entries = Object.entries({ ...query, ...changes }).flatMap(([name, value]) =>
    value ? [[name, value]] : [],
  );
  return `?${new URLSearchParams(entries).toString()}`;
}

export interface Page<Item> {
  items: Item[];
  number: number;
  /** How many items come before this page, and how many there are in all. */
  skipped: number;
  total: number;
  query: Query;
}

/** A page past the end is the last, since deciding on a page's items can shorten the list. */
export function paginate<Item>(all: Item[], query: Query, size: number): Page<Item> {
  const number = Math.max(1, Math.min(parseInt(query.page ?? '') || 1, Math.ceil(all.length / size)));
  const skipped = (number - 1) * size;
  return { items: all.slice(skipped, skipped + size), number, skipped, total: all.length, query };
}

export function Pager({ page: { items, number, skipped, total, query } }: { page: Page<unknown> }) {
  if (items.length === total) return null;
  const step = (label: string, to: number) => (
    <Link href={withQuery(query, { page: String(to) })} className="button">
      {label}
    </Link>
  );
  return (
    <nav aria-label="Pages" className="flex items-center gap-2">
      <span className="grow text-soft tabular-nums">
        {whole(skipped + 1)}–{whole(skipped + items.length)} of {whole(total)}
      </span>
      {number > 1 && step('Previous', number - 1)}
      {skipped + items.length < total && step('Next', number + 1)}
    </nav>
  );
}

/** The props that Next gives to a page of a course. */
export interface PageProps<Name extends string = never> {
  params: Promise<Record<'course' | Name, string>>;
  searchParams: SearchParams;
}
