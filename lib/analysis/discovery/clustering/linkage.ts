/** Average linkage over a sparse graph of probabilities that two options are one error. */
import { maxIndex, sum } from 'd3-array';
import { ariOfPairs } from '@/lib/analysis/metrics/agreement';
import type { Links } from '@/lib/data/analysis';
import { NONE } from '@/lib/data/dataset';
import { Tally } from '@/lib/data/tally';
import type { Constraints } from './constraints';

/** Groups with a lower mean probability than this are never joined. */
const FLOOR = 0.02;

interface Merge {
  /** An option of each side. */
  a: number;
  b: number;
  /** The mean probability over the `pairs` that it puts together. */
  height: number;
  pairs: number;
}

export class Linkage {
  /** Highest first. */
  readonly merges: Merge[];
  private readonly truePairs: number;

  /** `graph` must be symmetric. */
  constructor(
    private readonly graph: Links,
    private readonly constraints: Constraints,
  ) {
    this.truePairs = sum(graph.weight) / 2;
    this.merges = this.mergeNearestNeighbours().sort((x, y) => y.height - x.height);
  }

  /**
   * How many merges give the highest expected score. So the cut is high where the evidence is clear, and low where
   * only a rough grouping is possible, but never below the height `lowest`.
   */
  bestCut(lowest: number): number {
    let [joined, right] = [0, 0];
    const scores = this.merges
      .filter(({ height }) => height >= lowest)
      .map(({ height, pairs }) => this.expectedScore((right += height * pairs), (joined += pairs)));
    return maxIndex([0, ...scores]);
  }

  /** The expected ARI when `joined` pairs are put together, and `right` of them share a misconception. */
  expectedScore(right: number, joined: number): number {
    const { length } = this.constraints.options;
    return ariOfPairs({
      pairs: (length * (length - 1)) / 2,
      inTruth: this.truePairs,
      inFound: joined,
      inBoth: right,
    });
  }

  /** The groups after that many merges, lone options included. */
  groups(cut: number): number[][] {
    const forest = new Forest(this.constraints);
    for (const { a, b } of this.merges.slice(0, cut)) forest.join(forest.groupOf[a], forest.groupOf[b]);
    return forest.members.filter((members) => members.length > 0);
  }

  /** The nearest-neighbour chain: two groups that are each other's nearest can be merged at once. */
  private mergeNearestNeighbours(): Merge[] {
    const { start, other, weight } = this.graph;
    const forest = new Forest(this.constraints);
    const { members, groupOf } = forest;
    const sums = new Tally(members.length);
    const nearestTo = (group: number, preferred: number) => {
      sums.clear();
      for (const option of members[group]) {
        for (let at = start[option]; at < start[option + 1]; at++)
          if (groupOf[other[at]] !== NONE) sums.add(groupOf[other[at]], weight[at]);
      }
      let best = { group: NONE, height: FLOOR };
      for (const candidate of sums.keys) {
        // The nudge settles ties and rounding in favour of the chain, which could otherwise circle.
        const height =
          sums.get(candidate) / (members[group].length * members[candidate].length) +
          (candidate === preferred ? 1e-9 : 0);
        if (height > best.height && candidate !== group && forest.mayJoin(group, candidate))
          best = { group: candidate, height };
      }
      return best;
    };

    const merges: Merge[] = [];
    const heightOf = new Float64Array(members.length).fill(Infinity);
    const open = [...members.keys()].reverse();
    const chain: number[] = [];
    while (chain.length + open.length > 0) {
      const group = chain.pop() ?? open.pop() ?? NONE;
      const previous = chain.at(-1) ?? NONE;
      const nearest = nearestTo(group, previous);
      if (nearest.group === NONE) continue;
      if (nearest.group !== previous) {
        chain.push(group, nearest.group);
        continue;
      }
      chain.pop();
      const height = Math.min(nearest.height, heightOf[group], heightOf[previous]);
      merges.push({
        a: members[group][0],
        b: members[previous][0],
        height,
        pairs: members[group].length * members[previous].length,
      });
      forest.join(group, previous);
      heightOf[group] = height;
      open.push(group);
    }
    return merges;
  }
}

class Forest {
  readonly members: number[][];
  /** Per option. */
  readonly groupOf: Int32Array;
  private readonly misconception: number[];

  constructor(private readonly constraints: Constraints) {
    this.members = constraints.startingGroups();
    this.misconception = this.members.map((members) => constraints.misconceptionOf(members));
    this.groupOf = new Int32Array(constraints.pinned.length).fill(NONE);
    this.members.forEach((members, group) => members.forEach((option) => (this.groupOf[option] = group)));
  }

  mayJoin(a: number, b: number): boolean {
    const fits = (group: number, into: number) =>
      this.members[group].every((option) => this.constraints.allows(option, this.misconception[into]));
    return fits(a, b) && fits(b, a);
  }

  join(into: number, from: number): void {
    for (const option of this.members[from].splice(0)) {
      this.members[into].push(option);
      this.groupOf[option] = into;
    }
    this.misconception[into] = Math.max(this.misconception[into], this.misconception[from]);
  }
}
