import type { ScaleLinear } from 'd3-scale';

interface Props {
  y: ScaleLinear<number, number>;
  left: number;
  right: number;
  format?: (tick: number) => string;
}

/** A few level lines across a chart, each with its value on the left. */
export function GridLines({ y, left, right, format = y.tickFormat(4) }: Props) {
  return y.ticks(4).map((tick) => (
    <g key={tick} transform={`translate(0 ${y(tick)})`}>
      <line x1={left} x2={right} stroke="currentColor" strokeOpacity={0.15} />
      <text x={left - 6} dy="0.32em" textAnchor="end">
        {format(tick)}
      </text>
    </g>
  ));
}
