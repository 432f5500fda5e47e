'use client';

import { createContext, use, useState, type ReactNode } from 'react';
import { idOf, optionsIn, useBench } from '@/app/courses/[course]/_workbench/bench';
import type { Place } from '@/lib/store/course/bank';
import type { Decision } from '@/lib/store/labelling/decide';

interface Selection {
  cluster: number;
  /** The cluster's members, except those that a pending decision takes out. */
  members: Place[];
  picked: Place[];
  pick: (places: Place[]) => void;
}

const SelectionContext = createContext<Selection>({
  cluster: 0,
  members: [],
  picked: [],
  pick: () => undefined,
});
export const useSelection = () => use(SelectionContext);

const DRAGGED = 'application/x-misstep-options';

/** Holds which of a cluster's members are ticked. A member that leaves the cluster is unticked. */
export function SelectionProvider({
  cluster,
  members: drawn,
  children,
}: Pick<Selection, 'cluster' | 'members'> & { children: ReactNode }) {
  const { pending } = useBench();
  const leaving = optionsIn(pending.filter((decision) => takesOutOf(cluster, decision)));
  const members = drawn.filter((place) => !leaving.has(idOf(place)));
  const [names, setNames] = useState(new Set<string>());
  const picked = members.filter((place) => names.has(idOf(place)));
  const pick = (places: Place[]) => setNames(new Set(places.map(idOf)));
  return <SelectionContext value={{ cluster, members, picked, pick }}>{children}</SelectionContext>;
}

function takesOutOf(cluster: number, decision: Decision): boolean {
  const to = 'to' in decision ? decision.to : undefined;
  if (decision.kind === 'accept' || decision.kind === 'mark-unnameable') return to !== cluster;
  return 'from' in decision && decision.from === cluster && to !== cluster;
}

/** A member's card. It can be ticked, and dragging it also drags the other ticked ones. */
export function Selectable({ place, label, children }: { place: Place; label: string; children: ReactNode }) {
  const { members, picked, pick } = useSelection();
  if (!members.some((member) => idOf(member) === idOf(place))) return null;
  const others = picked.filter((each) => idOf(each) !== idOf(place));
  const ticked = others.length < picked.length;
  return (
    <div
      draggable
      onDragStart={({ dataTransfer }) =>
        dataTransfer.setData(DRAGGED, JSON.stringify(ticked ? picked : [place]))
      }
      className={`relative min-w-0 rounded-lg ${ticked ? 'ring-2 ring-accent' : ''}`}
    >
      {children}
      <input
        type="checkbox"
        data-member
        aria-label={label}
        checked={ticked}
        onChange={() => pick(ticked ? others : [...others, place])}
        className="absolute top-3.5 right-3.5 size-4 scroll-mb-72 accent-accent print:hidden"
      />
    </div>
  );
}

/** Takes dragged members: into cluster `to`, or without one into a new cluster. */
export function DropTarget({ to, children }: { to?: number; children: ReactNode }) {
  const { cluster: from } = useSelection();
  const { decide } = useBench();
  const [over, setOver] = useState(false);
  return (
    <li
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes(DRAGGED)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        const options = JSON.parse(event.dataTransfer.getData(DRAGGED)) as Place[];
        decide(to === undefined ? { kind: 'split', from, options } : { kind: 'move', from, to, options });
      }}
      className={`rounded-md border border-dashed px-2 py-1.5 ${over ? 'border-accent bg-accent/10' : 'border-edge'}`}
    >
      {children}
    </li>
  );
}
