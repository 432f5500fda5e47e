import { scaleLinear } from 'd3-scale';
import { whole } from '@/lib/views/format';

interface Props {
  counts: number[];
  labels: string[];
  colour: string;
}

/** How many students showed an error at each moment. */
export function TrendBars({ counts, labels, colour, height = 28 }: Props & { height?: number }) {
  const y = scaleLinear([0, Math.max(1, ...counts)], [1, height]);
  const step = 100 / counts.length;
  return (
    <svg
      role="img"
      aria-label={`Students who showed it over time: ${counts.join(', ')}`}
      height={height}
      className="w-full"
    >
      {counts.map((students, i) => (
        <rect
          key={i}
          x={`${i * step}%`}
          width={`${step * 0.8}%`}
          y={height - y(students)}
          height={y(students)}
          fill={colour}
          opacity={i === counts.length - 1 ? 1 : 0.45}
        >
          <title>{`${labels[i]}: ${whole(students)}`}</title>
        </rect>
      ))}
    </svg>
  );
}

export function Trend({ counts, labels, colour }: Props) {
  const end = (i: number) => `${labels[i]}: ${whole(counts[i])}`;
  return (
    <figure className="text-xs text-soft">
      <TrendBars counts={counts} labels={labels} colour={colour} height={64} />
      <figcaption className="mt-1 flex justify-between gap-2">
        <span>{end(0)}</span>
        <span>{end(counts.length - 1)}</span>
      </figcaption>
      <details className="mt-1 print:hidden">
        <summary>Show as a table</summary>
        <table className="figures">
          <thead>
            <tr>
              <th>When</th>
              <th>Students</th>
            </tr>
          </thead>
          <tbody>
            {counts.map((students, i) => (
              <tr key={i}>
                <th scope="row">{labels[i]}</th>
                <td>{whole(students)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </figure>
  );
}
