import { sum } from 'd3-array';

/** Items 0, 1, 2... sorted into numbered groups, in order within each. A negative number is no group. */
export class Groups {
  private readonly start: Int32Array;
  private readonly items: Int32Array;

  constructor(
    groupOf: Int32Array,
    readonly count = groupOf.reduce((most, group) => Math.max(most, group + 1), 0),
  ) {
    const start = (this.start = new Int32Array(count + 1));
    for (let item = 0; item < groupOf.length; item++) if (groupOf[item] >= 0) start[groupOf[item] + 1]++;
    for (let group = 0; group < count; group++) start[group + 1] += start[group];
    const next = start.slice();
    this.items = new Int32Array(start[count]);
    for (let item = 0; item < groupOf.length; item++)
      if (groupOf[item] >= 0) this.items[next[groupOf[item]]++] = item;
  }

  sizeOf(group: number): number {
    return this.start[group + 1] - this.start[group];
  }

  of(group: number): Int32Array {
    return this.items.subarray(this.start[group], this.start[group + 1]);
  }

  /** The items of several groups, in rising order. */
  ofAny(groups: readonly number[]): Int32Array {
    const items = new Int32Array(sum(groups, (group) => this.sizeOf(group)));
    let filled = 0;
    for (const group of groups) {
      items.set(this.of(group), filled);
      filled += this.sizeOf(group);
    }
    return items.sort();
  }
}

/** Per item, the range that it is in, where range `i` is the items `start[i]` up to `start[i + 1]`. */
export function ownersOf(start: Int32Array): Int32Array {
  const owners = new Int32Array(start[start.length - 1]);
  for (let i = 0; i + 1 < start.length; i++) owners.fill(i, start[i], start[i + 1]);
  return owners;
}

export function* inBatches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}
