'use client';

import { useEffect, useOptimistic, useState, type ReactNode } from 'react';
import { withQuery } from '@/app/_ui/pager';
import { idOf, optionsIn, useBench } from '@/app/courses/[course]/_workbench/bench';
import { DecisionButton, KeyButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import type { Place } from '@/lib/store/course/bank';
import type { Query } from '@/lib/views/search';

interface QueueItem {
  place: Place;
  title: string;
  /** Its place in the queue, from 0. */
  index: number;
  card: ReactNode;
  suggestions?: ReactNode;
}

export interface QueueProps {
  /** The option to show and those around it, so that a key can move on before its save has ended. */
  items: QueueItem[];
  /** How many options have been skipped. A decided one leaves the queue, so it does not count. */
  skipped: number;
  total: number;
  query: Query;
  blind?: boolean;
}

/** Shows one option, which stays until it is decided or skipped, however the queue is reordered meanwhile. */
export function Queue({ items, query, blind, ...drawn }: QueueProps) {
  const { pending, picking, undoing, go } = useBench();
  const decided = optionsIn(pending.filter(({ kind }) => kind !== 'reject'));
  const gone = items.filter(({ place }) => decided.has(idOf(place)));
  const total = drawn.total - gone.length;
  const [wanted, setSkipped] = useOptimistic(drawn.skipped);
  const skipped = Math.min(wanted, total - 1);

  const [pinned, pin] = useState(query.at);
  const picked = picking && idOf(picking.decision.options[0]);
  const shown = undoing
    ? undefined
    : (items.find(({ place }) => idOf(place) === picked) ??
      items.find((item) => idOf(item.place) === pinned && !gone.includes(item)) ??
      itemAt(skipped, items, gone));
  const at = shown && idOf(shown.place);
  const [page, setPage] = useState(query.page);
  if (page !== query.page) {
    // Following a link to another place in the queue, such as its tab, stops showing this option.
    setPage(query.page);
    pin(query.at && at);
  } else if (at !== pinned) pin(at);
  useAddress(pending.length === 0 && wanted === drawn.skipped ? at : undefined);

  if (!shown) {
    return (
      <p role="status" data-refuses-keys className="card px-6 py-24 text-center text-soft">
        Waiting for the next option…
      </p>
    );
  }

  const step = (to: number) => {
    const next = itemAt(to < skipped ? to : to - 1, items, [...gone, shown]);
    const id = next && idOf(next.place);
    pin(id);
    go(withQuery(query, { page: to > 0 ? String(to + 1) : undefined, at: id }), () => setSkipped(to));
  };
  const each = { className: 'button', about: shown.title };
  const options = [shown.place];
  return (
    <div className={`grid grid-cols-1 items-start gap-4 ${blind ? '' : 'lg:grid-cols-2'}`}>
      <div className="flex flex-col gap-3">
        <div key={at}>{shown.card}</div>
        <div className="flex flex-wrap gap-2">
          <PickerButton
            named
            label="Find or create a name"
            shortcut="f"
            decision={{ kind: blind ? 'blind' : 'move', options }}
            {...each}
          />
          <DecisionButton
            shortcut="n"
            decision={blind ? { kind: 'blind', to: null, options } : { kind: 'mark-unnameable', options }}
            {...each}
          >
            No nameable error
          </DecisionButton>
          <KeyButton
            shortcut="s"
            className="button"
            disabled={total < 2}
            onPress={() => step((skipped + 1) % total)}
          >
            Skip
          </KeyButton>
          {skipped > 0 && (
            <KeyButton shortcut="b" className="button" onPress={() => step(skipped - 1)}>
              Back
            </KeyButton>
          )}
        </div>
      </div>
      {shown.suggestions}
    </div>
  );
}

/** The item at a place in the queue once some have been taken out of it. */
function itemAt(place: number, items: QueueItem[], without: QueueItem[]): QueueItem | undefined {
  return items.find(
    (item) =>
      !without.includes(item) &&
      item.index - without.filter(({ index }) => index < item.index).length === place,
  );
}

/** Keeps the shown option in the address, so that the server sends it whenever the page is redrawn. */
function useAddress(at?: string): void {
  useEffect(() => {
    // On a full page load, Next takes over `replaceState` only after this effect.
    const timer = setTimeout(() => {
      const address = new URL(window.location.href);
      if (at === undefined || address.searchParams.get('at') === at) return;
      address.searchParams.set('at', at);
      window.history.replaceState(null, '', address);
    });
    return () => clearTimeout(timer);
  });
}
