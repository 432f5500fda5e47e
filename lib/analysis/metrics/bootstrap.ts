import { ariOfPairs } from './agreement';

const RESAMPLES = 1000;

/**
 * The 95% interval of one grouping's ARI less another's, over resamples of the items' blocks (numbered
 * from 0), the same for both. A block drawn twice is never paired with its own copy: such pairs
 * would flatter whichever grouping keeps blocks together.
 */
export function ariDifference(
  truth: readonly number[],
  groupings: readonly [readonly number[], readonly number[]],
  blockOf: readonly number[],
  below: (count: number) => number,
): { low: number; high: number } {
  const counter = (...keys: (readonly number[])[]) =>
    pairCounter(blockOf, (item) => keys.map((key) => key[item]).join());
  const [all, inTruth] = [counter(), counter(truth)];
  const counters = groupings.map((found) => ({ inFound: counter(found), inBoth: counter(found, truth) }));
  const draws = new Int32Array(blockOf.reduce((count, block) => Math.max(count, block + 1), 0));
  const differences = Float64Array.from({ length: RESAMPLES }, () => {
    draws.fill(0);
    for (let i = 0; i < draws.length; i++) draws[below(draws.length)]++;
    const common = { pairs: all(draws), inTruth: inTruth(draws) };
    const [first, second] = counters.map(({ inFound, inBoth }) =>
      ariOfPairs({ ...common, inFound: inFound(draws), inBoth: inBoth(draws) }),
    );
    return first - second;
  }).sort();
  return { low: differences[0.025 * RESAMPLES], high: differences[0.975 * RESAMPLES - 1] };
}

/** Gives the number of pairs that share a group, when each block is drawn so many times. */
function pairCounter(
  blockOf: readonly number[],
  groupOf: (item: number) => string,
): (draws: Int32Array) => number {
  const groups = new Map<string, Map<number, number>>();
  blockOf.forEach((block, item) => {
    const sizes = groups.get(groupOf(item)) ?? new Map<number, number>();
    groups.set(groupOf(item), sizes.set(block, (sizes.get(block) ?? 0) + 1));
  });
  const cells = [...groups.values()].map((sizes) => ({
    blocks: [...sizes.keys()],
    sizes: [...sizes.values()],
  }));
  return (draws) => {
    let pairs = 0;
    for (const { blocks, sizes } of cells) {
      for (let i = 0, earlier = 0; i < blocks.length; i++) {
        const drawn = draws[blocks[i]] * sizes[i];
        pairs += drawn * (earlier + (sizes[i] - 1) / 2);
        earlier += drawn;
      }
    }
    return pairs;
  };
}
