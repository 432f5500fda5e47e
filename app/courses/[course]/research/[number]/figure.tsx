import { score } from '@/lib/views/format';

/** A mean, with its standard deviation where there is one. */
export function ResultFigure({
  mean,
  deviation,
  digits = 4,
}: {
  mean?: number;
  deviation?: number;
  digits?: number;
}) {
  if (mean === undefined) return <span className="text-soft">–</span>;
  return (
    <span className="whitespace-nowrap">
      {score(mean, digits)}
      {deviation !== undefined && Number.isFinite(deviation) && (
        <span className="text-xs font-normal text-soft"> ± {score(deviation, digits)}</span>
      )}
    </span>
  );
}
