import { group, sum } from 'd3-array';

/**
 * How often two raters gave the same category, and Cohen's kappa: that share, less what their own habits
 * would give by chance. Kappa is NaN where both only ever used one category, or there is no pair.
 */
export function cohensKappa<Category>(pairs: readonly [Category, Category][]): {
  same: number;
  kappa: number;
} {
  const second = group(pairs, ([, b]) => b);
  const same = pairs.filter(([a, b]) => a === b).length / pairs.length;
  const chance = sum(pairs, ([a]) => second.get(a)?.length) / pairs.length ** 2;
  return { same, kappa: (same - chance) / (1 - chance) };
}
