import { scaleLinear } from 'd3-scale';

interface Chance {
  /** Its position among the student's answers, from 0 to 1. */
  at: number;
  chose: boolean;
  /** The student's status after this answer. */
  state: string;
  title: string;
}

const SHADES: Partial<Record<string, string>> = {
  confirmed: 'fill-bad/35',
  likely: 'fill-bad/35',
  possible: 'fill-warn/25',
  overcome: 'fill-good/25',
};

const x = scaleLinear([0, 1], [2, 96]);

/** A student's chances to choose one error, in order. It has no data table, as the page lists those answers. */
export function ChanceStrip({ chances }: { chances: Chance[] }) {
  const label = chances.map(({ chose }) => (chose ? 'chose it' : 'did not')).join(', ');
  return (
    <svg role="img" aria-label={`Oldest first: ${label}`} height={18} className="w-full basis-full">
      <line x2="100%" y1={9} y2={9} className="stroke-line" />
      {chances.map(({ at, state }, i) => {
        const end = i + 1 < chances.length ? x(chances[i + 1].at) : 100;
        return (
          SHADES[state] && (
            <rect
              key={i}
              x={`${x(at)}%`}
              width={`${end - x(at)}%`}
              y={2}
              height={14}
              className={SHADES[state]}
            />
          )
        );
      })}
      {chances.map(({ at, chose, title }, i) => (
        <circle
          key={i}
          cx={`${x(at)}%`}
          cy={9}
          r={4}
          className={chose ? 'fill-ink stroke-ink' : 'fill-card stroke-soft'}
        >
          <title>{title}</title>
        </circle>
      ))}
    </svg>
  );
}
