import type { ReactNode } from 'react';

const TONES = {
  good: 'border-good/30 bg-good/8',
  warn: 'border-warn/30 bg-warn/8',
  bad: 'border-bad/30 bg-bad/8',
};

export function Notice({ tone, children }: { tone: keyof typeof TONES; children: ReactNode }) {
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={`flex flex-wrap items-center justify-between gap-x-4 gap-y-2 rounded-lg border px-4 py-2.5 ${TONES[tone]}`}
    >
      {children}
    </div>
  );
}
