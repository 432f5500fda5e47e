import { expect, test } from 'vitest';
import { departure } from '@/lib/analysis/wording/departure';
import { tokenise } from '@/lib/analysis/wording/tokens';

test.each([
  ['negated', '-6', '6', '(-2) × (-3)'],
  ['sum', '7', '12', 'The area of a 3 by 4 rectangle'],
  ['a tenth', '0.35', '3.5', '0.35 × 10'],
  ['fraction reciprocal', '\\frac{3}{2}', '2/3', 'Simplify 4/6'],
])('an option departs from its key as "%s"', (term, ...texts) => {
  expect(departure(...texts.map((text) => tokenise(text)))).toContain(term);
});
