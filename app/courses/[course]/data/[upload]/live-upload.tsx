'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { ProgressBar } from '@/app/_ui/progress-bar';
import type { Progress } from '@/lib/data/analysis';
import type { UploadState } from '@/lib/store/imports/uploads';

const POLL_MS = 300;

/** Follows the worker, and redraws the page when it is done. */
export function LiveUpload(props: { address: string; initial: Progress | null; children: ReactNode }) {
  const { address, initial, children } = props;
  const router = useRouter();
  const [progress, setProgress] = useState(initial);
  useEffect(() => {
    const left = new AbortController();
    async function poll() {
      try {
        const response = await fetch(address, { signal: left.signal });
        const { working } = (response.status === 404 ? {} : await response.json()) as Pick<
          UploadState,
          'working'
        >;
        if (!working) {
          router.refresh();
          return;
        }
        setProgress(working.progress);
      } catch {
        // The server may be restarting; it takes the upload up again.
      }
      if (!left.signal.aborted) setTimeout(() => void poll(), POLL_MS);
    }
    void poll();
    return () => left.abort();
  }, [address, router]);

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
