import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { coSelectionMatrix, type MatrixCell } from '@/lib/analysis/statistics/co-selection-matrix';
import type { CoSelection } from '@/lib/data/analysis';

const SHOWN = 5;
const COMPARED_MEMBERS = 12;
const FEWEST_CHOOSERS = 5;

/** The pairs of a cluster's members that students most clearly chose together. `members` come most confident first. */
export function explain(baseline: AbilityBaseline, members: readonly number[]): CoSelection[] {
  const options = members.slice(0, COMPARED_MEMBERS);
  const pairs = coSelectionMatrix(baseline, options).flatMap((row, i) =>
    row.flatMap((cell, j) => (j > i ? { first: options[i], second: options[j], ...ratesOf(cell) } : [])),
  );
  const strength = ({ choosers, share, baseline }: CoSelection) =>
    (share - baseline) * Math.sqrt(choosers / (baseline + 0.05));
  const shown = pairs
    .filter(({ choosers }) => choosers >= FEWEST_CHOOSERS)
    .sort((a, b) => strength(b) - strength(a));
  // Keep one pair for each first option, so that the pairs cover more of the cluster.
  return [...group(shown, ({ first }) => first).values()].slice(0, SHOWN).map(([best]) => best);
}

/** The baseline is the other students' rate, standardised to the abilities of the choosers. */
function ratesOf({ choosers, both, expected, others, othersPicks, othersExpected }: MatrixCell) {
  const standardised = others > 0 ? othersPicks / othersExpected : 1;
  return { choosers, share: both / choosers, baseline: Math.min(1, (standardised * expected) / choosers) };
}
