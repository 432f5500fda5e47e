'use client';

import { useRouter } from 'next/navigation';
import { createContext, use, useTransition, type ReactNode } from 'react';
import { useAction } from '@/app/_ui/use-action';
import type { Decision } from '@/lib/db/decide';
import { saveDecision, undo } from './actions';
import { Key, useShortcuts } from './keys';

interface Bench {
  courseId: string;
  /** The decision version that the page shows. */
  seen: number;
  /** While the page is being redrawn, a second decision would be about what is no longer there. */
  busy: boolean;
  decide: (decision: Decision, onDone?: () => void) => void;
  go: (address: string) => void;
}

const BenchContext = createContext<Bench | undefined>(undefined);

export function useBench(): Bench {
  const bench = use(BenchContext);
  if (!bench) throw new Error('This control needs a Workbench around it.');
  return bench;
}

interface Props extends Pick<Bench, 'courseId' | 'seen'> {
  last: { version: number; summary: string } | null;
  children: ReactNode;
}

export function BenchProvider({ courseId, seen, last, children }: Props) {
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [moving, startMoving] = useTransition();
  const busy = pending || moving;
  useShortcuts();

  const bench: Bench = {
    courseId,
    seen,
    busy,
    decide(decision, onDone) {
      if (!busy) run(() => saveDecision(courseId, decision, seen), onDone);
    },
    go(address) {
      if (!busy) startMoving(() => router.replace(address, { scroll: false }));
    },
  };
  return (
    <BenchContext value={bench}>
      {children}
      <section
        aria-label="Last change"
        aria-busy={busy}
        className={`fixed inset-x-0 bottom-0 z-10 bg-card print:hidden ${last || error ? 'border-t' : ''}`}
      >
        <div className="mx-auto max-w-7xl px-4 sm:px-6">
          {error && (
            <p role="alert" className="py-2 font-medium text-bad">
              {error}
            </p>
          )}
          {last && (
            <div className="flex h-10 items-center gap-3 text-xs">
              <p role="status" className="min-w-0 flex-1 truncate text-soft">
                Your last change: <span className="text-ink">{last.summary}</span>
              </p>
              <button
                className="button button-small"
                aria-keyshortcuts="u"
                onClick={({ detail }) => {
                  if (!busy && detail < 2) run(() => undo(courseId, last.version));
                }}
              >
                Undo <Key name="u" />
              </button>
            </div>
          )}
        </div>
      </section>
    </BenchContext>
  );
}
