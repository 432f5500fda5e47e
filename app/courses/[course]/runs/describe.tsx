import { Badge, type Tone } from '@/app/_ui/badge';
import type { Settings } from '@/lib/data/analysis';
import type { Run, RunStatus } from '@/lib/db/runs';

export function describeSettings({ method, seed, k, subject, blind }: Settings): string {
  return [
    method === 'paper' ? 'the paper’s method' : 'default method',
    `seed ${seed}`,
    ...(k === undefined ? [] : [`k = ${k}`]),
    ...(subject === undefined ? [] : [`only ${subject}`]),
    ...(blind ? ['scored by blind labels'] : []),
  ].join(', ');
}

const BADGES: Record<RunStatus, [Tone, string]> = {
  queued: ['plain', 'Queued'],
  running: ['plain', 'Running'],
  finished: ['good', 'Finished'],
  failed: ['bad', 'Failed'],
  cancelled: ['plain', 'Cancelled'],
};

export function RunBadge({ run }: { run: Run }) {
  if (run.status === 'finished' && run.outOfDate) return <Badge tone="warn">Out of date</Badge>;
  const [tone, label] = BADGES[run.status];
  return <Badge tone={tone}>{label}</Badge>;
}
