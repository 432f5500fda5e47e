import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { writeOds, writeXlsx } from 'hucre';
import { expect, test } from 'vitest';
import { timestampOf } from '@/lib/formats/tables/dates';
import { EXPORTS, textOf } from '@/tests/formats/exports';
import { file, historiesOf, keysOf, open } from '@/tests/formats/helpers';

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
const workbook = async (...sheets) => file(await writeXlsx({ sheets }), 'book');
const PNG = Buffer.from(
  '89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000049444154',
  'hex',
);

test('an archive gives its tables and images, and names what it leaves out', async () => {
  const course = await open([
    file(
      zip({
        'KT1/u1.csv': textOf('ednet'),
        'KT1/u2.csv.gz': gzipSync(textOf('ednet')),
        'contents.zip': zip({
          'questions.csv':
            'question_id,bundle_id,explanation_id,correct_answer,part,tags,deployed_at\nq9001,b1,e1,c,1,4;7,1\nq9002,b1,e1,a,1,-1,1',
        }),
        'images/q9001.png': PNG,
        'README.txt': 'Some words, about the data.',
        '__MACOSX/KT1/._u1.csv': '\0\u0005',
      }),
      'data.csv',
    ),
  ]);
  expect([course.data.students, keysOf(course), course.data.questions[0].subjects]).toEqual([
    ['u1', 'u2'],
    ['C', 'A'],
    ['4', '7'],
  ]);
  expect(course.images.map(({ name }) => name)).toEqual(['data.csv/images/q9001.png']);
  expect(course.files.map(({ name, rows }) => [name, rows])).toContainEqual(['data.csv', 6]);
  expect(course.notices).toEqual([expect.stringContaining('labels: "README.txt"')]);
});

test("a workbook's cells are read as they show", async () => {
  const cell = (value, numFmt) => ({ value, style: { numFmt } });
  const course = await open([
    await workbook({
      name: 'Answers',
      rows: [
        ['ID', 'Date', 'What is half?', 'And as a decimal?', 'Is 0.1+0.2 that?'],
        [7, new Date('2026-03-02T09:01:11Z'), 0.5, 0.5, true],
        [8, null, 0.25, 0.1 + 0.2, false],
      ],
      cells: new Map([
        ['1,0', cell(7, '000')],
        ['1,2', cell(0.5, '0%')],
        ['2,2', cell(0.25, '# ?/?')],
        ['1,3', cell(0.5, '0.00')],
      ]),
    }),
  ]);
  expect(historiesOf(course)).toEqual({
    '007': 'What is half?=50% | And as a decimal?=0.50 | Is 0.1+0.2 that?=TRUE',
    8: 'What is half?=1/4 | And as a decimal?=0.3 | Is 0.1+0.2 that?=FALSE',
  });
  expect(timestampOf(course.data.time[0])).toBe('2026-03-02T09:01:11Z');
});

test('a workbook may hold a sheet per class, one for the key, and notes', async () => {
  const sheets = [
    { name: 'Notes', rows: [['Remember to reteach']] },
    {
      name: '9A',
      rows: [
        ['Name', 'Q1', 'Q2'],
        ['Zoë', 'A', 'B'],
      ],
    },
    {
      name: '9B',
      rows: [
        ['Name', 'Q1', 'Q2'],
        ['Ben', 'C', 'C'],
      ],
    },
    {
      name: 'Key',
      rows: [
        ['Question', 'Key'],
        ['Q1', 'C'],
        ['Q2', 'B'],
      ],
    },
  ];
  for (const write of [writeXlsx, writeOds]) {
    const course = await open([file(await write({ sheets }))]);
    expect([historiesOf(course), keysOf(course)]).toEqual([
      { Zoë: 'Q1=A | Q2=B', Ben: 'Q1=C | Q2=C' },
      ['C', 'B'],
    ]);
  }
});

test("Socrative's key is in the colour of its cells", async () => {
  const filled = (value, rgb) => ({
    value,
    style: { fill: { type: 'pattern', pattern: 'solid', fgColor: { rgb } } },
  });
  const course = await open([
    await workbook({
      name: 'Report',
      rows: [
        ['Order'],
        [],
        ['Student Name', 'Student ID', 'Score (%)', 'Score (#)', '2+3×4', '2+2'],
        ['Zoë', '-', 0.5, 1, 'B. 20', 'A. 4'],
        ['Ben', '-', 0.5, 1, 'A. 14', 'C. 22'],
      ],
      cells: new Map([
        ['3,4', filled('B. 20', 'F9CCCC')],
        ['3,5', filled('A. 4', 'DAF0DE')],
        ['4,4', filled('A. 14', 'DAF0DE')],
        ['4,5', filled('C. 22', 'F9CCCC')],
      ]),
    }),
  ]);
  expect(keysOf(course)).toEqual(['14', '4']);
});

test("of Kahoot's sheets only the raw data is read", async () => {
  const summary = [
    ['Player', 'What was the first?', 'What was the second?'],
    ['Zoë', 'x', 'y'],
  ];
  const { default: Papa } = await import('papaparse');
  const course = await open([
    await workbook(
      { name: 'Summary', rows: summary },
      { name: 'Raw Report Data', rows: Papa.parse(textOf('kahoot')).data },
    ),
  ]);
  expect(historiesOf(course)).toEqual(EXPORTS.kahoot.responses);
});

/** An archive whose directory states another size for its one file. */
function stating(size, name = 'big.csv') {
  const bytes = Buffer.from(zip({ [name]: textOf('grid') }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

test.each(
  [
    [stating(3e9), /more than 200 times its size/],
    [stating(3e8, 'xl/workbook.xml'), /a workbook may unpack to 200 MB/],
    [stating(10), /damaged/],
    [gzipSync(textOf('grid')).subarray(0, 40), /damaged/],
    [gzipSync(gzipSync(gzipSync(gzipSync('a')))), /3 deep at most/],
    [zip({ 'notes.txt': 'Nothing here' }), /holds no table/],
    [zip({ 'grades.csv': 'Surname,State,Q. 1 /1.00\nHeath,Finished,1' }), /Moodle's Grades report/],
    [Buffer.from('d0cf11e0a1b11ae1'.padEnd(80, '0'), 'hex'), /old .xls workbook/],
    [
      `Name,Which is it?,And which is this?\nZoë,${'x'.repeat(50_001)},y`,
      /row 2: a cell is longer than 50,000/,
    ],
  ].map(([bytes, message]) => ({ bytes, message })),
)('refuses with $message', async ({ bytes, message }) => {
  await expect(open([file(bytes)])).rejects.toThrow(message);
});

test('a file past the limit is refused unread', async () => {
  const bytes = { length: 2e9 + 1, subarray: () => expect.unreachable() };
  await expect(open([{ name: 'huge', bytes }])).rejects.toThrow('2 GB at most');
});
