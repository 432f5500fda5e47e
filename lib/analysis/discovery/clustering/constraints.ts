import { group } from 'd3-array';
import { isWrong, NONE, type Bank } from '@/lib/data/dataset';
import type { Guidance } from '@/lib/data/guidance';

/** People's decisions, as clustering obeys them. A misconception is numbered by its place in `names`. */
export class Constraints {
  readonly names: string[];
  /** The options to cluster: those asked for, less any marked as having no nameable error. */
  readonly options: number[];
  /** Per option: the misconception that it is pinned to, or NONE. Of several labels, the first counts. */
  readonly pinned: Int32Array;
  private readonly rejected: Map<number, { misconception: string }[]>;

  constructor(
    readonly bank: Bank,
    options: readonly number[],
    { labels, unnameable, rejections }: Guidance,
  ) {
    const asked = new Set(options);
    const active = labels.filter(({ option }) => isWrong(bank, option) && asked.has(option));
    this.names = [...new Set(active.map(({ misconception }) => misconception))];
    const numbers = new Map(this.names.map((name, number) => [name, number]));
    this.pinned = new Int32Array(bank.questionOf.length).fill(NONE);
    for (const { option, misconception } of active.toReversed())
      this.pinned[option] = numbers.get(misconception) ?? NONE;
    const excluded = new Set(unnameable);
    this.options = options.filter((option) => !excluded.has(option) || this.pinned[option] !== NONE);
    this.rejected = group(rejections, ({ option }) => option);
  }

  /** Whether an option may be in the cluster of a misconception; with NONE, in an unnamed one. */
  allows(option: number, misconception: number): boolean {
    if (misconception === NONE) return true;
    if (this.pinned[option] !== NONE) return this.pinned[option] === misconception;
    return !this.rejected
      .get(option)
      ?.some((rejection) => rejection.misconception === this.names[misconception]);
  }

  /** The misconception that a group's labelled members are pinned to, or NONE. */
  misconceptionOf(members: readonly number[]): number {
    const labelled = members.find((option) => this.pinned[option] !== NONE);
    return labelled === undefined ? NONE : this.pinned[labelled];
  }

  /** The labelled options by misconception, and every other option alone. */
  startingGroups(): number[][] {
    return [
      ...group(this.options, (option) =>
        this.pinned[option] === NONE ? -1 - option : this.pinned[option],
      ).values(),
    ];
  }
}
