import { scaleLinear } from 'd3-scale';
import { line, symbol, symbolsFill } from 'd3-shape';
import { ChartFrame } from './chart-frame';
import { GridLines } from './grid-lines';

export interface Series {
  label: string;
  points: [x: number, y: number][];
  /** A baseline for the other series, drawn dashed in the colour of the text. */
  reference?: boolean;
}

interface Props {
  title: string;
  axes: [x: string, y: string];
  series: Series[];
  /** The x axis counts things, so it has whole numbers only. */
  counts?: boolean;
  /** A point to circle. */
  marked?: Series['points'][number];
  /** If given, the chart can be saved as SVG, with the run's stamp in the file. */
  saved?: { name: string; stamp: object };
}

const [WIDTH, PLOT_BOTTOM, LEFT, RIGHT] = [480, 220, 58, 468];
const LEGEND = { top: PLOT_BOTTOM + 54, columns: 3, rowHeight: 17 };
/** Based on Okabe and Ito's palette, and readable on light and dark. Each series also has its own marker. */
const COLOURS = ['#2f86c9', '#d55e00', '#009e73', '#cc79a7', '#c98a00', '#56b4e9', '#8a6fd6', '#8c8c3a'];

/** It is drawn with attributes and no classes, so that the saved file looks the same. */
export function LineChart({ title, axes, series: given, counts, marked, saved }: Props) {
  const series = given.map((each) => ({
    ...each,
    points: each.points.filter(([, y]) => Number.isFinite(y)),
  }));
  const [xs, ys] = [0, 1].map((axis) => series.flatMap(({ points }) => points.map((point) => point[axis])));
  if (xs.length === 0) return null;
  const x = scaleLinear([Math.min(...xs), Math.max(...xs)], [LEFT, RIGHT]);
  const y = scaleLinear([Math.min(...ys), Math.max(...ys)], [PLOT_BOTTOM, 12]).nice(4);
  const height = LEGEND.top + LEGEND.rowHeight * (Math.ceil(series.length / LEGEND.columns) - 0.4);
  const coloured = series.filter(({ reference }) => !reference);

  return (
    <ChartFrame title={title} saved={saved} table={<PointTable axes={axes} series={series} />}>
      <svg
        viewBox={`0 0 ${WIDTH} ${height}`}
        role="img"
        aria-label={title}
        fill="currentColor"
        fontSize={11}
        fontFamily="system-ui, sans-serif"
        className="w-full text-soft tabular-nums"
      >
        <GridLines y={y} left={LEFT} right={RIGHT} />
        {x
          .ticks(8)
          .filter((tick) => !counts || Number.isInteger(tick))
          .map((tick) => (
            <text key={tick} x={x(tick)} y={PLOT_BOTTOM + 15} textAnchor="middle">
              {tick}
            </text>
          ))}
        <text x={(LEFT + RIGHT) / 2} y={PLOT_BOTTOM + 33} textAnchor="middle">
          {axes[0]}
        </text>
        <text transform={`translate(11 ${PLOT_BOTTOM / 2}) rotate(-90)`} textAnchor="middle">
          {axes[1]}
        </text>
        {series.map((each, i) => {
          const turn = coloured.indexOf(each);
          const colour = each.reference ? 'currentColor' : COLOURS[turn % COLOURS.length];
          const marker = each.reference ? '' : (symbol(symbolsFill[turn % symbolsFill.length], 20)() ?? '');
          const stroke = {
            stroke: colour,
            strokeWidth: 1.5,
            strokeDasharray: each.reference ? '4 3' : undefined,
          };
          const placed = each.points.map(([a, b]): [number, number] => [x(a), y(b)]);
          const key = [
            12 + ((i % LEGEND.columns) * WIDTH) / LEGEND.columns,
            LEGEND.top + Math.floor(i / LEGEND.columns) * LEGEND.rowHeight,
          ];
          return (
            <g key={each.label}>
              <path d={line().digits(1)(placed) ?? ''} fill="none" {...stroke} />
              <path d={`M${key[0] - 10} ${key[1]}h20`} {...stroke} />
              {marker &&
                [...placed, key].map(([a, b], at) => (
                  <path
                    key={at}
                    d={marker}
                    fill={colour}
                    transform={`translate(${a.toFixed(1)} ${b.toFixed(1)})`}
                  />
                ))}
              <text x={key[0] + 15} y={key[1]} dy="0.32em">
                {each.label}
              </text>
            </g>
          );
        })}
        {marked && <circle cx={x(marked[0])} cy={y(marked[1])} r={6} fill="none" stroke="currentColor" />}
      </svg>
    </ChartFrame>
  );
}

function PointTable({ axes, series }: Pick<Props, 'axes' | 'series'>) {
  const shown = (value: number) => Number(value.toFixed(4));
  return (
    <table className="figures">
      <thead>
        <tr>
          <th>Line</th>
          <th>{axes[0]}</th>
          <th>{axes[1]}</th>
        </tr>
      </thead>
      <tbody>
        {series.map(({ label, points }) =>
          points.map(([x, y], i) => (
            <tr key={`${label} ${i}`}>
              <th scope="row">{label}</th>
              <td>{shown(x)}</td>
              <td>{shown(y)}</td>
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}
