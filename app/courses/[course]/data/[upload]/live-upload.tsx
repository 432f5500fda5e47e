'use client';

import type { ReactNode } from 'react';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { usePolling } from '@/app/_ui/use-polling';
import type { UploadState } from '@/lib/store/imports/uploads';

type State = Pick<UploadState, 'working'>;

const POLL_MS = 300;
const isWorking = ({ working }: State) => Boolean(working);

/** Shows the worker's progress, and redraws the page when it is done. */
export function LiveUpload(props: { address: string; initial: State; children: ReactNode }) {
  const { address, initial, children } = props;
  const progress = usePolling(address, initial, isWorking, POLL_MS).working?.progress;
  const fraction = progress?.fraction ?? 0;
  return (
    <section aria-label="Import in progress" className="card flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span role="status" className="min-w-0 flex-1">
          {progress?.stage ?? 'Starting'}
        </span>
        <span className="text-soft tabular-nums">{Math.floor(fraction * 100)}%</span>
        {children}
      </div>
      <ProgressBar fraction={fraction} />
    </section>
  );
}
