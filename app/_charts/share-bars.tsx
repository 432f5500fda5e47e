import { scaleLinear } from 'd3-scale';

const x = scaleLinear([0, 1], [0, 100]);

interface Bar {
  label: string;
  share: number;
  /** The figures to write beside the bar. */
  text: string;
  /** The uncertainty, if the share is an estimate. */
  range?: [low: number, high: number];
  strong?: boolean;
}

/** Bars for a few shares on one scale. Each has its figures beside it, so there is no data table. */
export function ShareBars({ label, bars }: { label: string; bars: Bar[] }) {
  return (
    <dl aria-label={label} className="flex flex-col gap-1.5 tabular-nums">
      {bars.map(({ label, share, text, range, strong }) => (
        <div key={label} className="flex flex-wrap items-baseline justify-between gap-x-3">
          <dt>{label}</dt>
          <dd className="text-xs text-soft">{text}</dd>
          <dd aria-hidden className="basis-full">
            <svg height={10} className="w-full">
              <rect width="100%" y={1} height={8} rx={2} className="fill-wash" />
              <rect
                width={`${x(share)}%`}
                y={1}
                height={8}
                rx={2}
                className={strong ? 'fill-accent' : 'fill-edge'}
              />
              {range && (
                <g className="stroke-ink" strokeWidth={1.5}>
                  <line x1={`${x(range[0])}%`} x2={`${x(range[1])}%`} y1={5} y2={5} />
                  {range.map((end, i) => (
                    <line key={i} x1={`${x(end)}%`} x2={`${x(end)}%`} y2={10} />
                  ))}
                </g>
              )}
            </svg>
          </dd>
        </div>
      ))}
    </dl>
  );
}
