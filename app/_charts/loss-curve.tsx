import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import type { EpochLoss } from '@/lib/data/analysis';
import { GridLines } from './grid-lines';

const [WIDTH, HEIGHT] = [480, 220];
const MARGIN = { top: 12, right: 12, bottom: 40, left: 48 };

const SERIES = [
  { key: 'training', label: 'Training', className: 'stroke-soft', dashes: '4 3' },
  { key: 'validation', label: 'Validation', className: 'stroke-accent', dashes: undefined },
] as const;

export function LossCurve({ losses, bestEpoch }: { losses: EpochLoss[]; bestEpoch?: number }) {
  const values = losses.flatMap(({ training, validation }) => [training, validation]).filter(Number.isFinite);
  const first = losses[0].epoch;
  const x = scaleLinear(
    [first, Math.max(first + 1, losses[losses.length - 1].epoch)],
    [MARGIN.left, WIDTH - MARGIN.right],
  );
  const y = scaleLinear(
    [Math.min(...values), Math.max(...values)],
    [HEIGHT - MARGIN.bottom, MARGIN.top],
  ).nice(4);
  const best = losses.find(({ epoch }) => epoch === bestEpoch);

  return (
    <figure className="max-w-xl">
      <figcaption className="flex flex-wrap items-center gap-x-4 text-xs text-soft">
        <span className="grow">Log-loss per response</span>
        {SERIES.map(({ key, label, className, dashes }) => (
          <span key={key} className="flex items-center gap-1.5">
            <svg width={18} height={2} aria-hidden>
              <line x2={18} y1={1} y2={1} strokeWidth={2} strokeDasharray={dashes} className={className} />
            </svg>
            {label}
          </span>
        ))}
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="Training and validation loss by epoch"
        className="mt-1 w-full fill-soft text-[11px] tabular-nums max-sm:text-[15px]"
      >
        <GridLines y={y} left={MARGIN.left} right={WIDTH - MARGIN.right} />
        {x
          .ticks(8)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} x={x(tick)} y={HEIGHT - MARGIN.bottom + 15} textAnchor="middle">
              {tick}
            </text>
          ))}
        <text x={(MARGIN.left + WIDTH - MARGIN.right) / 2} y={HEIGHT - 4} textAnchor="middle">
          Epoch{best && ` (the dot marks the best, ${best.epoch})`}
        </text>
        {SERIES.map(({ key, className, dashes }) => {
          const known = losses.filter((loss) => Number.isFinite(loss[key]));
          return (
            <path
              key={key}
              d={line()(known.map((loss) => [x(loss.epoch), y(loss[key])])) ?? ''}
              strokeWidth={2}
              strokeLinecap="round"
              strokeDasharray={dashes}
              className={`fill-none ${className}`}
            />
          );
        })}
        {best && <circle cx={x(best.epoch)} cy={y(best.validation)} r={4} className="fill-accent" />}
      </svg>
      <LossTable losses={losses} />
    </figure>
  );
}

function LossTable({ losses }: { losses: EpochLoss[] }) {
  return (
    <details className="mt-1">
      <summary className="text-xs text-soft">Show as a table</summary>
      <table className="figures">
        <thead>
          <tr>
            <th>Epoch</th>
            {SERIES.map(({ key, label }) => (
              <th key={key}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {losses.map((loss) => (
            <tr key={loss.epoch}>
              <th scope="row">{loss.epoch}</th>
              {SERIES.map(({ key }) => (
                <td key={key}>{Number.isFinite(loss[key]) ? loss[key].toFixed(4) : '–'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
