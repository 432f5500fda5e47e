/**
 * How far two groupings of the same items agree, by the pairs of items that each puts together. Group
 * numbers are only names, negative ones included: give an item in no group a number of its own.
 *
 * Degenerate cases are as in scikit-learn. Groupings that agree on every pair have ARI 1, even if both
 * are one group, all singletons or empty. Fowlkes-Mallows is 0 whenever no pair is together in both,
 * so also for two sets of singletons.
 */
export function agreement(
  truth: ArrayLike<number>,
  found: ArrayLike<number>,
): { ari: number; fowlkesMallows: number } {
  if (truth.length !== found.length)
    throw new RangeError(`Cannot compare ${truth.length} items with ${found.length}.`);
  const truthSizes = new Map<number, number>();
  const foundSizes = new Map<number, number>();
  const overlaps = new Map<number, Map<number, number>>();
  let inTruth = 0;
  let inFound = 0;
  let inBoth = 0;
  for (let i = 0; i < truth.length; i++) {
    const overlap = overlaps.get(truth[i]) ?? new Map<number, number>();
    overlaps.set(truth[i], overlap);
    inTruth += join(truthSizes, truth[i]);
    inFound += join(foundSizes, found[i]);
    inBoth += join(overlap, found[i]);
  }

  const pairs = (truth.length * (truth.length - 1)) / 2;
  return {
    ari: ariOfPairs({ pairs, inTruth, inFound, inBoth }),
    fowlkesMallows: inBoth === 0 ? 0 : inBoth / Math.sqrt(inTruth * inFound),
  };
}

/** Gives an item's place among `groups`. An item in none gets a negative number of its own. */
export function groupFinder(groups: readonly (readonly number[])[]): (item: number) => number {
  const groupOf = new Map(groups.flatMap((items, group) => items.map((item) => [item, group])));
  return (item) => groupOf.get(item) ?? -1 - item;
}

/** From the number of all pairs, and of those that either grouping and both put together. */
export function ariOfPairs({
  pairs,
  inTruth,
  inFound,
  inBoth,
}: Record<'pairs' | 'inTruth' | 'inFound' | 'inBoth', number>): number {
  const onlyTruth = inTruth - inBoth;
  const onlyFound = inFound - inBoth;
  if (onlyTruth + onlyFound === 0) return 1;
  const inNeither = pairs - inTruth - onlyFound;
  return (
    (2 * (inBoth * inNeither - onlyTruth * onlyFound)) /
    (inTruth * (pairs - inFound) + inFound * (pairs - inTruth))
  );
}

/** Adds an item to a group, and returns the pairs that this makes: one with each earlier member. */
function join(sizes: Map<number, number>, group: number): number {
  const size = sizes.get(group) ?? 0;
  sizes.set(group, size + 1);
  return size;
}
