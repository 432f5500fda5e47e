import { useEffect, useId, useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import { ClusterMark } from '@/app/_ui/cluster-mark';
import type { Destination } from '@/app/courses/[course]/clusters/search/route';
import { useBench, type Picking } from './bench';

interface Props {
  picking: Picking;
  /** `to` is a cluster's number or a name. */
  onChoose: (to: number | string, typed: string) => void;
  onClose: () => void;
}

/** A misconception that is still being saved has no number yet. */
type Choice = Omit<Destination, 'number'> & { number?: number; name?: string };

const MOST_SHOWN = 30;

export function Picker({ picking, onChoose, onClose }: Props) {
  const { label, about, decision, failed } = picking;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const [typed, setTyped] = useState(failed?.typed ?? '');
  const [at, setAt] = useState(0);
  const id = useId();
  const name = typed.trim();
  const all = useDestinations(picking);
  const found = matching(all ?? [], name).slice(0, MOST_SHOWN);
  const isNew =
    all &&
    name &&
    decision.kind !== 'merge' &&
    !all.some(({ title }) => title.toLowerCase() === name.toLowerCase());
  const choices: Choice[] = [
    ...found,
    ...(isNew ? [{ name, title: `New misconception “${name}”`, detail: 'Shift+Enter' }] : []),
  ];

  // The dialog's own `close` event would come too late, after the next key press.
  function close() {
    dialog.current?.close();
    onClose();
  }

  function choose({ number, name: chosen = name }: Pick<Choice, 'number' | 'name'>) {
    close();
    onChoose(number ?? chosen, name);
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
    if (step === undefined) choose(event.shiftKey && isNew ? { name } : choices[at]);
    else {
      setAt((at + step) % choices.length);
      document.getElementById(`${id}-${(at + step) % choices.length}`)?.scrollIntoView({ block: 'nearest' });
    }
  }

  const prompt = decision.kind === 'merge' ? 'Find a cluster' : 'Find a name, or type a new one';
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      closedby="any"
      onCancel={close}
      className="card mx-auto mt-auto mb-14 flex w-xl max-w-[calc(100vw-2rem)] flex-col gap-2 p-3 text-ink shadow-xl backdrop:bg-[#0002] lg:mr-6"
    >
      {about && <p className="truncate text-xs text-soft">For {about}</p>}
      <div className="flex gap-2">
        <input
          role="combobox"
          aria-expanded
          aria-busy={!all}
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
      {failed && (
        <p role="alert" className="text-bad">
          {failed.error}
        </p>
      )}
      <ul id={id} role="listbox" aria-label="Misconceptions" className="h-64 overflow-y-auto">
        {choices.map(({ number, title, detail }, i) => (
          <li
            key={number ?? title}
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === at}
            onClick={() => choose(choices[i])}
            className="flex cursor-pointer items-baseline gap-2 rounded-md px-2 py-1.5 hover:bg-wash aria-selected:bg-accent/15"
          >
            {number && <ClusterMark number={number} />}
            <span className={`min-w-0 ${number ? '' : 'text-accent'}`}>
              {title} <span className="block truncate text-xs text-soft">{detail}</span>
            </span>
          </li>
        ))}
      </ul>
    </dialog>
  );
}

/** The choices that contain every typed word. An exact name or number comes first. */
function matching(all: Choice[], typed: string): Choice[] {
  const query = typed.toLowerCase();
  const words = query.split(/\s+/);
  const isExact = ({ number, title }: Choice) => title.toLowerCase() === query || String(number) === query;
  return all
    .filter((each) => isExact(each) || words.every((word) => each.title.toLowerCase().includes(word)))
    .sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
}

/** Fetches all choices once and filters them here, so that Enter always chooses what is on the screen. */
function useDestinations({ decision, named }: Picking): Choice[] | undefined {
  const { courseId, pending } = useBench();
  const [unsaved] = useState(
    new Set(pending.flatMap((each) => ('to' in each && typeof each.to === 'string' ? each.to : []))),
  );
  const [found, setFound] = useState<Destination[]>();
  const show = decision.kind === 'blind' ? 'blind' : named ? 'named' : 'all';
  const address = `/courses/${courseId}/clusters/search?show=${show}&question=${decision.options.at(0)?.question ?? ''}`;
  useEffect(() => {
    fetch(address)
      .then((response) => response.json())
      // If the server cannot be reached, the user is told when they choose something.
      .then(setFound, () => setFound([]));
  }, [address]);
  if (!found) return undefined;
  const fresh = [...unsaved].filter(
    (name) => decision.kind !== 'merge' && !found.some(({ title }) => title === name),
  );
  return [
    ...fresh.map((name) => ({ name, title: name, detail: 'Just created' })),
    ...found.filter(({ number }) => !('from' in decision) || number !== decision.from),
  ];
}
