import { percent } from '@/lib/views/format';

/** A share as a short bar with its figure. */
export function Meter({ share, label }: { share: number; label: string }) {
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 text-xs whitespace-nowrap text-soft tabular-nums">
      <span aria-hidden className="h-1 w-8 overflow-hidden rounded-full bg-line">
        <span className="block h-full bg-soft" style={{ width: `${share * 100}%` }} />
      </span>
      {percent(share)} {label}
    </span>
  );
}
