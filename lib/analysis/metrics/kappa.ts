/**
 * How often two raters gave the same category, and Cohen's kappa: that share, less what their own habits
 * would give by chance. Kappa is NaN where both only ever used one category, or there is no pair.
 */
export function cohensKappa<Category>(pairs: readonly [Category, Category][]): {
  same: number;
  kappa: number;
} {
  const second = new Map<Category, number>();
  for (const [, b] of pairs) second.set(b, (second.get(b) ?? 0) + 1);
  const same = pairs.filter(([a, b]) => a === b).length / pairs.length;
  const chance = pairs.reduce((sum, [a]) => sum + (second.get(a) ?? 0), 0) / pairs.length ** 2;
  return { same, kappa: (same - chance) / (1 - chance) };
}
