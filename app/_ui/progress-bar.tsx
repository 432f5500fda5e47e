export function ProgressBar({ fraction }: { fraction: number }) {
  const done = Math.floor(fraction * 100);
  return (
    <div
      role="progressbar"
      aria-label="Progress"
      aria-valuenow={done}
      className="h-1 overflow-hidden rounded-full bg-line"
    >
      <div className="h-full bg-accent transition-[width] duration-500" style={{ width: `${done}%` }} />
    </div>
  );
}
