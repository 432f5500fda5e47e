'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useSyncExternalStore } from 'react';
import { HIDE_NAMES } from './names-cookie';

const CHANNEL = 'hide names';
/** A tab that sleeps, or a page that is kept for Back, hears no message. It looks when it is shown again. */
const WAKINGS = ['pageshow', 'visibilitychange', 'focus'];

/**
 * "Hide names" holds for the whole browser. A page that was drawn before it was switched is drawn again, which also
 * empties the router's store of earlier pages. Until then, one that may show names is blank.
 */
export function NamesGuard({ drawnHidden }: { drawnHidden: boolean }) {
  const router = useRouter();
  const hidden = useSyncExternalStore(watchSwitch, isSwitchedOn, () => drawnHidden);
  useEffect(() => {
    if (hidden !== drawnHidden) router.refresh();
  }, [hidden, drawnHidden, router]);
  useEffect(() => {
    const channel = new BroadcastChannel(CHANNEL);
    channel.postMessage('look again');
    channel.close();
  }, [drawnHidden]);
  return hidden && !drawnHidden ? <style>{'body { visibility: hidden }'}</style> : null;
}

function isSwitchedOn(): boolean {
  return document.cookie.split('; ').includes(`${HIDE_NAMES.name}=${HIDE_NAMES.value}`);
}

function watchSwitch(look: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = look;
  for (const event of WAKINGS) addEventListener(event, look);
  return () => {
    channel.close();
    for (const event of WAKINGS) removeEventListener(event, look);
  };
}
