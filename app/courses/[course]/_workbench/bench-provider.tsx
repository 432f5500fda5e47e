'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useOptimistic, useRef, useState, useTransition, type ReactNode } from 'react';
import type { Decision } from '@/lib/store/labelling/decide';
import { saveDecision, undo } from './actions';
import { BenchContext, type Bench, type Picking } from './bench';
import { Picker } from './picker';
import { StatusBar, type Failure } from './status-bar';
import { useSaveQueue } from './use-save-queue';
import { useShortcuts } from './use-shortcuts';

interface Props extends Pick<Bench, 'courseId' | 'seen'> {
  last: { version: number; summary: string } | null;
  children: ReactNode;
}

interface Sending {
  about?: string;
  /** The picker in which the decision was made, and what was typed there. */
  from?: Picking & { seen: number; typed: string };
}

export function BenchProvider({ courseId, seen, last, children }: Props) {
  const router = useRouter();
  const queueSave = useSaveQueue();
  const keys = useShortcuts();
  const [busy, startTransition] = useTransition();
  const [pending, addPending] = useOptimistic<Decision[], Decision>([], (all, one) => [...all, one]);
  const [undoing, setUndoing] = useOptimistic(false);
  const [picking, setPicking] = useState<Picking & { seen: number }>();
  const [failures, setFailures] = useState<(Failure & Sending & { decision?: Decision })[]>([]);
  /** The decision that was made last, and whether the user has left the page. */
  const state = useRef<{ latest?: object; left?: boolean }>({});
  useEffect(() => {
    const own = state.current;
    own.left = false;
    return () => void (own.left = true);
  }, []);

  function fail(failure: (typeof failures)[number]) {
    keys.drop();
    if (state.current.left) window.alert([failure.about, failure.error].filter(Boolean).join(': '));
    else setFailures((earlier) => [...earlier, failure]);
  }

  function pick(next: Picking) {
    state.current.latest = next;
    setPicking({ ...next, seen });
  }

  function send(decision: Decision, { about, from }: Sending) {
    state.current.latest = decision;
    setFailures((earlier) => earlier.filter((failure) => failure.decision));
    startTransition(async () => {
      addPending(decision);
      const { error, conflict } = await queueSave(from?.seen ?? seen, (version) =>
        saveDecision(courseId, decision, version),
      );
      if (!error) return;
      // Reopen the picker only if the user has not moved on since.
      if (from && !conflict && state.current.latest === decision && !state.current.left) {
        keys.drop();
        setPicking({ ...from, failed: { typed: from.typed, error } });
      } else {
        const words = [about, from?.typed && `“${from.typed}”`].filter(Boolean).join(', ');
        fail({ error, about: words, decision, from });
      }
    });
  }

  function retry({ decision, about, from, error }: (typeof failures)[number]) {
    if (from) pick({ ...from, failed: { typed: from.typed, error } });
    else if (decision) send(decision, { about });
  }

  function undoLast(version: number) {
    state.current.latest = undefined;
    setFailures((earlier) => earlier.filter((failure) => failure.decision));
    startTransition(async () => {
      setUndoing(true);
      const { error } = await queueSave(seen, () => undo(courseId, version));
      if (error) fail({ error });
    });
  }

  const bench: Bench = {
    ...{ courseId, seen, pending, undoing, picking, pick, queueSave },
    decide: (decision, about) => send(decision, { about }),
    go(address, onStart) {
      state.current.latest = undefined;
      startTransition(async () => {
        onStart();
        await queueSave(seen, () => Promise.resolve({}));
        if (!state.current.left) router.replace(address, { scroll: false });
      });
    },
  };
  return (
    <BenchContext value={bench}>
      {children}
      {picking && (
        <Picker
          picking={picking}
          onClose={() => setPicking(undefined)}
          onChoose={(to, typed) => {
            picking.onSent?.();
            send({ ...picking.decision, to } as Decision, {
              about: picking.about,
              from: { ...picking, typed },
            });
          }}
        />
      )}
      <StatusBar
        {...{ busy, keys, last }}
        failures={failures.map((failure) => ({
          ...failure,
          dismiss: () => setFailures(failures.filter((other) => other !== failure)),
          retry: failure.decision && (() => retry(failure)),
        }))}
        onUndo={undoLast}
      />
    </BenchContext>
  );
}
