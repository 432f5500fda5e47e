import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filter, smooth } from '@/lib/analysis/diagnosis/hidden-markov';

test('the hidden-Markov core agrees with summing over every path', () => {
  const share = fc.double({ min: 0.01, max: 0.9, noNaN: true });
  const ratios = fc.array(fc.double({ min: 0.1, max: 10, noNaN: true }), { minLength: 1, maxLength: 6 });
  const property = fc.property(share, share, ratios, (start, leave, ratio) => {
    const steps = ratio.length;
    const paths = Array.from({ length: steps + 1 }, (_, stays) =>
      stays === 0
        ? 1 - start
        : start *
          (1 - leave) ** (stays - 1) *
          (stays < steps ? leave : 1) *
          ratio.slice(0, stays).reduce((a, b) => a * b),
    );
    const total = (weights) => weights.reduce((a, b) => a + b);
    const inState = new Float64Array(steps);
    filter(start, leave, Float64Array.from(ratio), 0, steps, inState);
    smooth(leave, 0, steps, inState);
    inState.forEach((probability, step) =>
      expect(probability).toBeCloseTo(total(paths.slice(step + 1)) / total(paths), 8),
    );
  });
  fc.assert(property, { seed: 1 });
});
