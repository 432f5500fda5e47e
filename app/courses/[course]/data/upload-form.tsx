'use client';

import { useRef, useState } from 'react';
import { send } from '@/app/_ui/forms/send';
import { useAction, type ActionOutcome } from '@/app/_ui/forms/use-action';
import { Notice } from '@/app/_ui/notice';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { PIECE_BYTES, uploadRefusal } from '@/lib/data/importing';
import { count } from '@/lib/views/format';
import { discard, readUpload } from './actions';
import { chosenIn, droppedIn, type Chosen } from './chosen-files';

const MOST_LISTED = 12;

export function UploadForm({ courseId, hideNames }: { courseId: string; hideNames: boolean }) {
  const { run, pending, error } = useAction();
  const [files, setFiles] = useState<Chosen[]>([]);
  const [sent, setSent] = useState(0);
  const cancelled = useRef(false);

  async function upload(): Promise<ActionOutcome> {
    const sizes = files.map(({ name, file }) => ({ name, size: file.size }));
    const refusal = uploadRefusal(sizes);
    if (refusal) return { error: refusal };
    const address = `/courses/${courseId}/imports`;
    const begun = await send<{ id: string }>(address, JSON.stringify(sizes));
    if ('error' in begun) return begun;

    const whole = new Blob(files.map(({ file }) => file));
    for (let piece = 0; piece * PIECE_BYTES < whole.size; piece++) {
      setSent((piece * PIECE_BYTES) / whole.size);
      const bytes = whole.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES);
      const reply = await send(`${address}/${begun.id}?piece=${piece}`, bytes).catch(() => ({
        error: 'The files could not be sent. If one has changed since you chose it, choose it again.',
      }));
      if ('error' in reply || cancelled.current) {
        await discard(courseId, begun.id);
        return reply;
      }
    }
    setSent(1);
    return readUpload(courseId, begun.id);
  }

  function add(chosen: Chosen[]) {
    const names = new Set(chosen.map(({ name }) => name));
    setFiles((earlier) => [...earlier.filter(({ name }) => !names.has(name)), ...chosen]);
  }

  function choose({ target }: { target: HTMLInputElement }) {
    add(chosenIn(target));
    target.value = '';
  }

  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        cancelled.current = false;
        setSent(0);
        run(upload);
      }}
    >
      <label className="relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-edge px-4 py-8 text-center outline-accent hover:bg-wash has-focus-visible:outline-2">
        <span className="font-medium">Choose files, or drop them here</span>
        <span className="text-soft">
          Your quiz tool’s export as it is: CSV, Excel or zip, several at once
        </span>
        <input
          type="file"
          multiple
          disabled={pending}
          onChange={choose}
          onDrop={(event) => {
            event.preventDefault();
            void droppedIn(event.dataTransfer).then(add);
          }}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </label>
      {files.length > 0 && (
        <ul aria-label="Chosen files" className="flex flex-col gap-1">
          {files.slice(0, MOST_LISTED).map((file, i) => {
            const name = hideNames ? `File ${i + 1}` : file.name;
            return (
              <li key={file.name} className="flex items-center justify-between gap-3">
                <span className="truncate">{name}</span>
                <button
                  type="button"
                  aria-label={`Remove ${name}`}
                  disabled={pending}
                  onClick={() => setFiles(files.filter((other) => other !== file))}
                  className="button button-small"
                >
                  Remove
                </button>
              </li>
            );
          })}
          {files.length > MOST_LISTED && (
            <li className="text-soft">and {count(files.length - MOST_LISTED, 'more file')}</li>
          )}
        </ul>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <button className="button button-primary" disabled={pending || files.length === 0}>
          {pending ? 'Sending…' : 'Upload'}
        </button>
        {pending ? (
          <button type="button" className="button" onClick={() => (cancelled.current = true)}>
            Cancel
          </button>
        ) : (
          <label className="button relative outline-accent has-focus-visible:outline-2">
            Add a folder
            <input type="file" onChange={choose} className="sr-only" {...{ webkitdirectory: '' }} />
          </label>
        )}
        <span className="text-xs text-soft">You see a preview before the course changes.</span>
      </div>
      {pending && <ProgressBar fraction={sent} />}
      {error && (
        <Notice tone="bad">
          <p className="min-w-0">{error}</p>
        </Notice>
      )}
    </form>
  );
}
