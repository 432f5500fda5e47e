import { expect, test } from 'vitest';
import { Mentions } from '@/lib/store/privacy/mentions';

const named = (name, ...ids) => ({ name, ids });

test.each([
  [named('Zoë May', 'id:1'), 'ZoeMay_week1.csv', 'unrelated', '[erased]_week1.csv'],
  [named('Zoë May', 'id:1'), 'Retake, Zoe\u0308.csv', 'unrelated', 'Retake, [erased].csv'],
  [named('Zoë May', 'id:1'), 'May week 1.csv', 'has them', 'May week 1.csv'],
  [named('Zoë May', 'id:1'), 'May week 1.csv', 'theirs alone', '[erased] week 1.csv'],
  [named('Sam Reed'), 'Sam Hill and Reed.csv', 'has them', 'Sam Hill and [erased].csv'],
  [named('Sam Hill'), 'Sam Hill.csv', 'unrelated', 'Sam Hill.csv'],
  [named('Sam Hill'), 'Sam Hill.csv', 'has them', '[erased].csv'],
  [named(undefined, 'id:204817'), '204817 in 2048171.csv', 'unrelated', '[erased] in 2048171.csv'],
  [named(undefined, 'id:2026'), 'Term 2026.csv', 'theirs alone', 'Term 2026.csv'],
  [
    named(undefined, 'email:ivy.marsh@school.test'),
    'school test Ivy Marsh.csv',
    'has them',
    'school test [erased].csv',
  ],
  [named('李明'), '李明补考.csv', 'unrelated', '[erased]补考.csv'],
  [named('A.*(B'), 'Anything.csv', 'theirs alone', 'Anything.csv'],
])('%j in "%s", where the file is %s', (person, text, closeness, redacted) => {
  expect(new Mentions([person], ['Sam Hill']).redact(text, closeness)).toBe(redacted);
});
