'use client';

import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import { ClusterMark } from '@/app/_ui/cluster-title';
import { useAction } from '@/app/_ui/use-action';
import type { Place } from '@/lib/db/bank';
import { saveDecision } from './actions';
import type { Destination } from './clusters/search/route';

interface Props {
  courseId: string;
  options: Place[];
  /** The cluster that they leave. */
  from?: number;
  label: string;
}

/** Opens a search for the cluster to put options in, which can also be a new misconception. */
export function MoveButton(props: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (open) dialog.current?.showModal();
  }, [open]);
  return (
    <>
      <button type="button" className="button button-small" onClick={() => setOpen(true)}>
        {props.label}…
      </button>
      <dialog
        ref={dialog}
        aria-label={props.label}
        closedby="any"
        onClose={() => setOpen(false)}
        className="card mx-auto mt-[12vh] w-xl max-w-[calc(100vw-2rem)] text-ink shadow-xl backdrop:bg-[#0007]"
      >
        {open && <Picker {...props} close={() => dialog.current?.close()} />}
      </dialog>
    </>
  );
}

const CHOICE =
  'flex w-full cursor-pointer items-baseline gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-wash';

function Picker({ courseId, options, from, close }: Props & { close: () => void }) {
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const found = useDestinations(courseId, options[0].question, name);
  const { run, pending, alert } = useAction();
  const moveTo = (to: number | string) =>
    run(() => saveDecision(courseId, { kind: 'move', from, to, options }), close);

  return (
    <div className="flex flex-col gap-2 p-3" onKeyDown={stepWithKeys}>
      <div className="flex gap-2">
        <input
          data-step
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          aria-label="Find a cluster, or type a new name"
          placeholder="Find a cluster, or type a new name"
          className="field flex-1"
        />
        <button type="button" className="button" onClick={close}>
          Close
        </button>
      </div>
      {alert}
      <fieldset disabled={pending} className="max-h-[55vh] min-w-0 overflow-y-auto">
        {found
          .filter(({ number }) => number !== from)
          .map(({ number, title, detail }) => (
            <button key={number} data-step type="button" className={CHOICE} onClick={() => moveTo(number)}>
              <ClusterMark number={number} />
              <span className="min-w-0">
                {title} <span className="block text-xs text-soft">{detail}</span>
              </span>
            </button>
          ))}
        {name && !found.some(({ title }) => title.toLowerCase() === name.toLowerCase()) && (
          <button data-step type="button" className={`${CHOICE} text-accent`} onClick={() => moveTo(name)}>
            New misconception “{name}”
          </button>
        )}
      </fieldset>
    </div>
  );
}

function stepWithKeys(event: KeyboardEvent<HTMLElement>): void {
  const entered = event.key === 'Enter' && event.target instanceof HTMLInputElement;
  if (!entered && event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const steps = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-step]')];
  const at = steps.findIndex((step) => step === event.target);
  steps.at((at + (event.key === 'ArrowUp' ? -1 : 1)) % steps.length)?.focus();
}

function useDestinations(courseId: string, question: number, query: string): Destination[] {
  const [found, setFound] = useState<Destination[]>([]);
  useEffect(() => {
    const superseded = new AbortController();
    fetch(`/courses/${courseId}/clusters/search?question=${question}&q=${encodeURIComponent(query)}`, {
      signal: superseded.signal,
    })
      .then((response) => response.json())
      // If the server is away, choosing something says so.
      .then(setFound, () => undefined);
    return () => superseded.abort();
  }, [courseId, question, query]);
  return found;
}
