/** Running totals for numbered keys, made to be filled and cleared millions of times. */
export class Tally {
  /** Those added to since the last `clear`, in the order first met. */
  readonly keys: number[] = [];
  private readonly totals: Float64Array;
  private readonly met: Uint8Array;

  constructor(size: number) {
    this.totals = new Float64Array(size);
    this.met = new Uint8Array(size);
  }

  add(key: number, amount: number): void {
    if (this.met[key] === 0) {
      this.met[key] = 1;
      this.keys.push(key);
    }
    this.totals[key] += amount;
  }

  has(key: number): boolean {
    return this.met[key] === 1;
  }

  get(key: number): number {
    return this.totals[key];
  }

  /** The keys with the largest totals, largest first. */
  top(count: number): number[] {
    const { keys, totals } = this;
    const floor =
      keys.length > 4 * count
        ? Float64Array.from(keys, (key) => totals[key]).sort()[keys.length - count]
        : -Infinity;
    return keys
      .filter((key) => totals[key] >= floor)
      .sort((a, b) => totals[b] - totals[a])
      .slice(0, count);
  }

  clear(): void {
    for (const key of this.keys) this.totals[key] = this.met[key] = 0;
    this.keys.length = 0;
  }
}
