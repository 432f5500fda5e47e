import fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/data/input-error';
import { read, responsesOf } from '@/tests/formats/helpers';
import { TEXT_FORMS } from '@/tests/formats/text-forms';

const HEADER = ['student', 'question', 'option', 'order', 'class'];
const rows = fc.array(
  fc.tuple(
    fc.constantFrom('007', '7', 'José', 'Muñoz, Zoë', 'O’Neil', 'a;b', 'say "hi"', 'NA'),
    fc.constantFrom('Q1', '3 × 4', '1.10', '1.1'),
    fc.constantFrom('A', 'B', 'C', ''),
    fc.nat(20).map(String),
    fc.constantFrom('9B', 'Année 9'),
  ),
  { minLength: 1, maxLength: 12 },
);
const ways = fc.record({
  ...TEXT_FORMS,
  titles: fc.constantFrom([], [['Quiz 3, week 2; set B'], []], [['Results', '', '', '', '']]),
  quotes: fc.boolean(),
  padded: fc.boolean(),
  shouting: fc.boolean(),
  gaps: fc.boolean(),
  reversed: fc.boolean(),
});

function save(
  body,
  { delimiter, newline, encoding: [encoding, addBOM], titles, quotes, padded, shouting, gaps, reversed },
) {
  const table = [HEADER.map((name) => (shouting ? name.toUpperCase() : name)), ...body]
    .map((row) => (reversed ? row.toReversed() : row).map((cell) => (padded ? ` ${cell} ` : cell)))
    .flatMap((row) => (gaps ? [row, [], row.map(() => '')] : [row]));
  return iconv.encode(Papa.unparse([...titles, ...table], { delimiter, newline, quotes }), encoding, {
    addBOM,
  });
}

test('a table gives the same result however it was saved', () => {
  fc.assert(
    fc.property(rows, ways, (body, way) => {
      const course = read(save(body, way));
      if (way.encoding[0] === 'windows-1252')
        course.notices = course.notices.filter((notice) => !notice.includes('not Unicode'));
      expect(course).toEqual(read(Papa.unparse([HEADER, ...body])));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a damaged file is read or refused, and never crashes', () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 9, 10, 34, 44, 45, 49, 59, 90, 0x81, 0xff)), {
    maxLength: 5,
  });
  fc.assert(
    fc.property(rows, ways, damage, (body, way, changes) => {
      const bytes = save(body, way);
      for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
      try {
        expect(responsesOf(read(bytes)).length).toBeLessThanOrEqual(body.length + changes.length);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 2, numRuns: 300 },
  );
});

test.each(['utf8', 'windows-1252'])(
  'a long %s file keeps its rows, and an accent at its very end',
  (encoding) => {
    const body = Array.from({ length: 70_000 }, (_, i) => `"s\r\n${i}",Q1,A\r\n`).join('');
    const text = `student,question,option\r\n${body}José,Q1,B\r\n`;
    const { students } = read(iconv.encode(text, encoding)).data;
    expect(students).toEqual([...Array.from({ length: 70_000 }, (_, i) => `s ${i}`), 'José']);
    expect(() => read(`${text},Q1,A`)).toThrow('row 70003:');
  },
);

test('files joined end to end may repeat their header', () => {
  expect(responsesOf(read('student,question,option\ns,Q1,A\n\uFEFFstudent,question,option\nt,Q1,B'))).toEqual(
    ['s Q1 A', 't Q1 B'],
  );
});

test('a long UTF-8 file is read whichever character a sample of it ends in', () => {
  for (const padding of ['', 'x', 'xx']) {
    const names = Array.from({ length: 100 }, (_, i) => `${padding}${'山'.repeat(300)}${i}`);
    const text = `student,question,option\n${names.map((name) => `${name},Q1,A\n`).join('')}`;
    expect(read(text).data.students).toEqual(names);
  }
});

test('says so where the code page is a guess', () => {
  const { notices } = read(iconv.encode('student,question,correct\nŁukasz Żak,Q1,1', 'windows-1250'));
  expect(notices).toEqual([expect.stringContaining('read as Windows-1252')]);
});

test('a Markdown fence around the table is no question', () => {
  expect(read('```csv\nquestion,correct_option\nQ1,A\n```\n').data.questions).toHaveLength(1);
});
