/** A mean, with its standard deviation where there is one. */
export function Figure({
  mean,
  deviation,
  digits = 4,
}: {
  mean?: number;
  deviation?: number;
  digits?: number;
}) {
  const shown = (value: number) =>
    value
      .toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })
      .replace('-', '−');
  if (mean === undefined) return <span className="text-soft">–</span>;
  return (
    <span className="whitespace-nowrap">
      {shown(mean)}
      {deviation !== undefined && Number.isFinite(deviation) && (
        <span className="text-xs font-normal text-soft"> ± {shown(deviation)}</span>
      )}
    </span>
  );
}
