import { count } from '@/lib/views/format';
import { useBench } from './bench';
import { KeyButton } from './buttons';
import type { HeldKeys } from './use-shortcuts';

export interface Failure {
  error: string;
  /** Describes the change that was not saved. */
  about?: string;
}

interface Props {
  busy: boolean;
  keys: HeldKeys;
  last: { version: number; summary: string } | null;
  failures: (Failure & { dismiss: () => void; retry?: () => void })[];
  onUndo: (version: number) => void;
}

/** What is being saved, what could not be, and the last change with its undo. */
export function StatusBar({ busy, keys, last, failures, onUndo }: Props) {
  const { pending, undoing } = useBench();
  const saving = pending.length > 0 || undoing;
  const hasRow = last !== null || saving || keys.held + keys.dropped > 0;
  return (
    <section
      aria-label="Last change"
      aria-busy={busy}
      data-refuses-keys={undoing || undefined}
      className={`fixed inset-x-0 bottom-0 z-10 bg-card print:hidden ${hasRow || failures.length > 0 ? 'border-t' : ''}`}
    >
      <div className="mx-auto max-h-[40vh] max-w-7xl overflow-y-auto px-4 sm:px-6">
        {failures.map(({ about, error, retry, dismiss }, i) => (
          <div key={i} className="flex flex-wrap items-center gap-2 py-2">
            <p role="alert" className="min-w-0 flex-1 basis-64 font-medium text-bad">
              {about && `${about}: `}
              {error}
            </p>
            {retry && (
              <KeyButton
                onPress={() => {
                  dismiss();
                  retry();
                }}
              >
                Try again
              </KeyButton>
            )}
            <KeyButton onPress={dismiss}>Dismiss</KeyButton>
          </div>
        ))}
        {hasRow && (
          <div className="flex h-10 items-center gap-3 text-xs">
            <p role="status" className="min-w-0 flex-1 truncate text-soft">
              {keys.held > 0 && <b className="text-warn">{count(keys.held, 'key')} waiting; Esc cancels. </b>}
              {keys.dropped > 0 && <b className="text-warn">{count(keys.dropped, 'key')} not used. </b>}
              {saving
                ? undoing
                  ? 'Undoing…'
                  : `Saving ${count(pending.length, 'change')}…`
                : last && (
                    <>
                      Your last change: <span className="text-ink">{last.summary}</span>
                    </>
                  )}
            </p>
            {(last !== null || saving) && (
              <KeyButton
                shortcut="u"
                // Which change is the last is known only once all are saved.
                aria-busy={busy}
                onPress={() => (busy || !last ? keys.hold('u') : onUndo(last.version))}
              >
                Undo
              </KeyButton>
            )}
          </div>
        )}
      </div>
    </section>
  );
}
