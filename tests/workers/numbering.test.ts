import { expect, test } from 'vitest';
import { continuedNumbers } from '@/workers/numbering';

const of = (...options) => ({ members: options.map((option) => ({ option })) });

test('a misconception keeps its number, a cluster that mostly stays keeps its own, and none is given twice', () => {
  const shown = [
    { number: 4, ...of(1, 2, 3) },
    { number: 7, ...of(10, 11, 12) },
  ];
  const next = [of(1, 2), { misconception: 'Adds', ...of(3, 30) }, of(10, 11, 13), of(20, 21)];
  expect(continuedNumbers(next, new Map([['Adds', 4]]), shown)).toEqual([undefined, 4, 7, undefined]);
});
