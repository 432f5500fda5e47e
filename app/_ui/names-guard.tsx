'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useSyncExternalStore } from 'react';
import { HIDE_NAMES } from './names-cookie';

const CHANNEL = 'hide names';
/** A sleeping tab, or a page cached for Back, misses messages. So the cookie is checked on these events too. */
const WAKINGS = ['pageshow', 'visibilitychange', 'focus'];

/**
 * "Hide names" applies to the whole browser. A page rendered before the switch is refreshed, which also empties the
 * router's cache of earlier pages. Until the refresh ends, a page that may show names is blanked.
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
