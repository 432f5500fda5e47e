/** Paul Tol's hues, which colour-blind readers can tell apart. The cluster's number is always shown as well. */
const COLOURS = ['#0077bb', '#ee7733', '#009988', '#aa4499', '#999933', '#33bbee', '#cc6677', '#ccaa33'];

export function colourOf(number: number): string {
  return COLOURS[(number - 1) % COLOURS.length];
}

export function ClusterMark({ number }: { number: number }) {
  const colour = colourOf(number);
  return (
    <span
      className="inline-block h-5 min-w-8 shrink-0 rounded border-l-3 px-1 text-center text-xs/5 font-medium text-ink tabular-nums"
      style={{ borderColor: colour, background: `${colour}2b` }}
    >
      {number}
    </span>
  );
}
