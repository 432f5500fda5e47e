import type { ReactNode } from 'react';
import type { ShownCluster } from '@/lib/store/labelling/overlay';

const TONES = {
  plain: 'border-line bg-wash text-soft',
  tentative: 'border-dashed border-edge text-soft',
  good: 'border-good/25 bg-good/10 text-good',
  warn: 'border-warn/25 bg-warn/10 text-warn',
  bad: 'border-bad/25 bg-bad/10 text-bad',
};

export type Tone = keyof typeof TONES;

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <span
      className={`inline-block rounded-full border px-2 text-xs/5 font-medium whitespace-nowrap ${TONES[tone]}`}
    >
      {children}
    </span>
  );
}

export function SimulatedBadge() {
  return <Badge tone="warn">Simulated</Badge>;
}

export function StatusBadge({ status }: Pick<ShownCluster, 'status'>) {
  if (status === 'supported') return <Badge tone="good">Supported</Badge>;
  return <Badge tone="tentative">{status === 'suggested' ? 'Suggested' : 'Not yet tested'}</Badge>;
}
