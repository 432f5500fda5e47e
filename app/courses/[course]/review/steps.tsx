import { withQuery, type Page } from '@/app/_ui/pager';
import { GoButton } from '@/app/courses/[course]/_workbench/buttons';

/** Moves along a queue that is shown one item to a page. */
export function Steps({ page: { number, total, query } }: { page: Page<unknown> }) {
  const to = (place: number) => withQuery(query, { page: place > 1 ? String(place) : undefined });
  return (
    <>
      <GoButton
        shortcut="s"
        className="button"
        address={to(number < total ? number + 1 : 1)}
        disabled={total < 2}
      >
        Skip
      </GoButton>
      {number > 1 && (
        <GoButton shortcut="b" className="button" address={to(number - 1)}>
          Back
        </GoButton>
      )}
    </>
  );
}
