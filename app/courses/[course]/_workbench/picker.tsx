'use client';

import { useEffect, useId, useRef, useState, type KeyboardEvent } from 'react';
import { ClusterMark } from '@/app/_ui/cluster-title';
import type { Destination } from '@/app/courses/[course]/clusters/search/route';
import type { Place } from '@/lib/db/bank';
import type { Decision } from '@/lib/db/decide';
import { useBench } from './bench';
import { KeyButton, type ButtonProps } from './buttons';

/** A decision that lacks only its `to`. */
type Unaimed = { options: Place[] } & (
  { kind: 'accept' | 'blind' } | { kind: 'move'; from?: number } | { kind: 'merge'; from: number }
);

interface Props {
  decision: Unaimed;
  /** Offers named misconceptions only. */
  named?: boolean;
  onDone?: () => void;
}

/** Opens a search for the cluster that a decision is about, which can also be a new misconception. */
export function PickerButton({
  label,
  decision,
  named,
  onDone,
  ...button
}: Props & ButtonProps & { label: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  // As it was on opening: a run that ends meanwhile may put another option behind the dialog.
  const [open, setOpen] = useState<Unaimed>();
  useEffect(() => {
    if (open) dialog.current?.showModal();
  }, [open]);
  return (
    <>
      <KeyButton onPress={() => setOpen(decision)} {...button}>
        {label}…
      </KeyButton>
      {open && (
        <dialog
          ref={dialog}
          aria-label={label}
          closedby="any"
          onClose={() => setOpen(undefined)}
          className="card mx-auto mt-auto mb-14 w-xl max-w-[calc(100vw-2rem)] text-ink shadow-xl backdrop:bg-[#0002] lg:mr-6"
        >
          <Picker decision={open} named={named} onDone={onDone} close={() => dialog.current?.close()} />
        </dialog>
      )}
    </>
  );
}

const MOST_SHOWN = 30;

function Picker({ decision, named, onDone, close }: Props & { close: () => void }) {
  const { decide, busy } = useBench();
  const [typed, setTyped] = useState('');
  const [at, setAt] = useState(0);
  const id = useId();
  const name = typed.trim();
  const all = useDestinations(decision, named);
  const found = matching(all ?? [], name).slice(0, MOST_SHOWN);
  const isNew =
    all &&
    name &&
    decision.kind !== 'merge' &&
    !all.some(({ title }) => title.toLowerCase() === name.toLowerCase());
  const choices = [
    ...found,
    ...(isNew ? [{ number: undefined, title: `New misconception “${name}”`, detail: 'Shift+Enter' }] : []),
  ];

  function choose(to: number | string) {
    if (busy) return;
    close();
    decide({ ...decision, to } as Decision, onDone);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    if (
      choices.length === 0 ||
      event.nativeEvent.isComposing ||
      (step === undefined && event.key !== 'Enter')
    )
      return;
    event.preventDefault();
    if (step === undefined) choose(event.shiftKey && isNew ? name : (choices[at].number ?? name));
    else {
      setAt((at + step) % choices.length);
      document.getElementById(`${id}-${(at + step) % choices.length}`)?.scrollIntoView({ block: 'nearest' });
    }
  }

  const prompt = decision.kind === 'merge' ? 'Find a cluster' : 'Find a name, or type a new one';
  return (
    <div className="flex flex-col gap-2 p-3">
      <div className="flex gap-2">
        <input
          role="combobox"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={`${id}-${at}`}
          aria-label={prompt}
          placeholder={prompt}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setAt(0);
          }}
          onKeyDown={onKeyDown}
          className="field flex-1"
        />
        <button type="button" className="button" onClick={close}>
          Close
        </button>
      </div>
      <ul id={id} role="listbox" aria-label="Misconceptions" className="h-64 overflow-y-auto">
        {choices.map(({ number, title, detail }, i) => (
          <li
            key={number ?? 0}
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === at}
            onClick={() => choose(number ?? name)}
            className="flex cursor-pointer items-baseline gap-2 rounded-md px-2 py-1.5 hover:bg-wash aria-selected:bg-accent/15"
          >
            {number && <ClusterMark number={number} />}
            <span className={`min-w-0 ${number ? '' : 'text-accent'}`}>
              {title} <span className="block truncate text-xs text-soft">{detail}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Those that have every word, the exact name or number first. */
function matching(all: Destination[], typed: string): Destination[] {
  const query = typed.toLowerCase();
  const words = query.split(/\s+/);
  const isExact = ({ number, title }: Destination) =>
    title.toLowerCase() === query || String(number) === query;
  return all
    .filter((each) => isExact(each) || words.every((word) => each.title.toLowerCase().includes(word)))
    .sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
}

/** All at once, so that what Enter chooses is always what is on the screen. */
function useDestinations(decision: Unaimed, named?: boolean): Destination[] | undefined {
  const { courseId } = useBench();
  const [found, setFound] = useState<Destination[]>();
  const show = decision.kind === 'blind' ? 'blind' : named ? 'named' : 'all';
  const address = `/courses/${courseId}/clusters/search?show=${show}&question=${decision.options.at(0)?.question ?? ''}`;
  useEffect(() => {
    fetch(address)
      .then((response) => response.json())
      // If the server is away, choosing something says so.
      .then(setFound, () => setFound([]));
  }, [address]);
  return found?.filter(({ number }) => !('from' in decision) || number !== decision.from);
}
