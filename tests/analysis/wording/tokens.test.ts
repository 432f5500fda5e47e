import { expect, test } from 'vitest';
import { tokenise, withoutPictures } from '@/lib/analysis/wording/tokens';

test('an image is left out, also where its description has brackets', () => {
  expect(withoutPictures('a ![b [c]](d.png) e')).toBe('a   e');
});

// At this length, a search from every opener would outlast the test.
test('images that are never closed stay text', () => {
  const text = '![]('.repeat(200_000);
  expect(withoutPictures(text)).toBe(text);
  expect(tokenise(text)).toHaveLength(400_000);
});

test('maths reads the same however it is typeset', () => {
  expect(tokenise('\\( 3 \\times \\dfrac{1}{2} \\) \\mathrm{~cm}')).toEqual(tokenise('3 × \\frac{1}{2} CM'));
});
