import { Badge, type Tone } from '@/app/_ui/badge';
import type { Run, RunStatus } from '@/lib/store/runs/runs';

const BADGES: Record<RunStatus, [Tone, string]> = {
  queued: ['plain', 'Queued'],
  running: ['plain', 'Running'],
  finished: ['good', 'Finished'],
  failed: ['bad', 'Failed'],
  cancelled: ['plain', 'Cancelled'],
};

export function RunBadge({ run }: { run: Pick<Run, 'status' | 'outOfDate'> }) {
  if (run.status === 'finished' && run.outOfDate) return <Badge tone="warn">Out of date</Badge>;
  const [tone, label] = BADGES[run.status];
  return <Badge tone={tone}>{label}</Badge>;
}
