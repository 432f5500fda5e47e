'use client';

import { usePathname } from 'next/navigation';
import { LossCurve } from '@/app/_charts/loss-curve';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Link } from '@/app/_ui/link';
import { ProgressBar } from '@/app/_ui/progress-bar';
import { usePolling } from '@/app/_ui/use-polling';
import type { Run, StartedKind } from '@/lib/store/runs/runs';
import { stopRun } from './actions';
import { stopComparison } from './research/actions';

type State = Pick<Run, 'number' | 'status' | 'progress'>;

interface Props {
  kind?: StartedKind;
  courseId: string;
  initial: State;
  mayCancel: boolean;
  /** Shows the short form, which is hidden on the run's own page. */
  inBanner?: boolean;
}

const POLL_MS = 600;
const isActive = ({ status }: State) => status === 'queued' || status === 'running';

const KINDS = {
  analysis: { name: 'Run', folder: 'runs', stop: stopRun },
  comparison: { name: 'Comparison', folder: 'research', stop: stopComparison },
};

export function LiveRun({ kind = 'analysis', courseId, initial, mayCancel, inBanner }: Props) {
  const { name, folder, stop } = KINDS[kind];
  const address = `/courses/${courseId}/${folder}/${initial.number}`;
  const { number, status, progress } = usePolling(`${address}/progress`, initial, isActive, POLL_MS);
  if (usePathname() === address && inBanner) return null;

  const done = Math.floor((progress?.fraction ?? 0) * 100);
  const stage = status === 'queued' ? 'Waiting for its turn' : (progress?.stage ?? 'Starting');
  return (
    <section aria-label={`${name} ${number} in progress`} className="card flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        {inBanner && (
          <Link href={address} className="link font-medium">
            Run {number}
          </Link>
        )}
        <span role="status" className="min-w-0 flex-1">
          {stage}
        </span>
        {inBanner && progress?.losses.length ? (
          <Link href={address} className="link text-xs">
            Loss curve
          </Link>
        ) : null}
        <span className="text-soft tabular-nums">{done}%</span>
        {mayCancel && (
          <ActionButton action={() => stop(courseId, number)}>Cancel {name.toLowerCase()}</ActionButton>
        )}
      </div>
      <ProgressBar fraction={progress?.fraction ?? 0} />
      {!inBanner && progress && progress.losses.length > 0 && (
        <div className="mt-3">
          <LossCurve losses={progress.losses} />
        </div>
      )}
    </section>
  );
}
