import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import type { Level } from '@/lib/analysis/statistics/item-statistics';
import type { Question } from '@/lib/data/dataset';
import { percent, whole } from '@/lib/views/format';
import { GridLines } from './grid-lines';

const [WIDTH, HEIGHT] = [420, 240];
const MARGIN = { top: 12, right: 56, bottom: 26, left: 44 };
const LABEL_GAP = 13;
const STROKES = ['', '6 3', '2 4', '9 3 2 3'];

/** The share of each option among students from weakest to strongest. Each line is named at its end. */
export function OptionCurves({
  question: { options, key },
  levels,
}: { question: Question } & { levels: Level[] }) {
  const x = scaleLinear([0, levels.length - 1], [MARGIN.left, WIDTH - MARGIN.right]);
  const y = scaleLinear([0, 1], [HEIGHT - MARGIN.bottom, MARGIN.top]);
  const last = levels[levels.length - 1].shares;
  const labelY: number[] = [];
  let floor = Infinity;
  for (const position of [...options.keys()].sort((a, b) => last[a] - last[b]))
    floor = labelY[position] = Math.min(y(last[position]), floor - LABEL_GAP);

  return (
    <figure>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="The share of students who chose each option, from weakest to strongest"
        className="w-full max-w-xl fill-soft text-[11px] tabular-nums max-sm:text-[13px]"
      >
        <GridLines y={y} left={MARGIN.left} right={WIDTH - MARGIN.right} format={percent} />
        <text x={MARGIN.left} y={HEIGHT - 6}>
          Weakest students
        </text>
        <text x={WIDTH - MARGIN.right} y={HEIGHT - 6} textAnchor="end">
          Strongest students
        </text>
        {options.map(({ name }, position) => (
          <g key={position} className={position === key ? 'text-good' : 'text-soft'}>
            <path
              d={line()(levels.map(({ shares }, i) => [x(i), y(shares[position])])) ?? ''}
              fill="none"
              stroke="currentColor"
              strokeWidth={position === key ? 3 : 1.5}
              strokeDasharray={position === key ? undefined : STROKES[position % STROKES.length]}
            />
            <text
              x={WIDTH - MARGIN.right + 6}
              y={labelY[position]}
              dy="0.32em"
              fill="currentColor"
              fontWeight={600}
            >
              {`${name.slice(0, 5)}${position === key ? ' ✓' : ''}`}
            </text>
          </g>
        ))}
      </svg>
      <details className="print:hidden">
        <summary className="text-xs text-soft">Show as a table</summary>
        <table className="figures text-xs">
          <thead>
            <tr>
              <th>Option</th>
              {levels.map(({ students }, i) => (
                <th key={i}>
                  {i === 0 ? 'Weakest' : i === levels.length - 1 ? 'Strongest' : 'Next'} {whole(students)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {options.map(({ name }, position) => (
              <tr key={position}>
                <th scope="row">{name}</th>
                {levels.map(({ shares }, i) => (
                  <td key={i}>{percent(shares[position])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </figure>
  );
}
