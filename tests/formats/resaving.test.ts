import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { writeXlsx } from 'hucre';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/data/input-error';
import { EXPORTS, textOf } from './exports';
import { file, open } from './helpers';
import { TEXT_FORMS } from './text-forms';

/** MISSTEP_FUZZ=100 runs a hundred times as many cases. */
const TIMES = Number(process.env.MISSTEP_FUZZ ?? 1);

const names = fc.constantFrom(...Object.keys(EXPORTS));
const tableOf = (name) =>
  Papa.parse(textOf(name).trimEnd(), { delimiter: name === 'kdd-cup' ? '\t' : ',' }).data;

const ways = fc.record({
  ...TEXT_FORMS,
  container: fc.constantFrom('none', 'none', 'gzip', 'zip', 'xlsx'),
  titles: fc.constantFrom([], [['Quiz 3, week 2; set B'], []], [['Results', '', '']]),
  footer: fc.constantFrom([], [[], ['Exported on 9 March 2026']], [['Total', '', '12']]),
  quotes: fc.boolean(),
  padded: fc.boolean(),
  gaps: fc.boolean(),
  shouting: fc.boolean(),
  decimalCommas: fc.boolean(),
  dates: fc.constantFrom('as they were', 'dotted', 'worded'),
});

/** The headings that are a tool's own, which unlike a question's words may change their case. */
const OWN =
  /^(name|timestamp|id|status|.*_id|.*(first|last) ?name|stu\d|prikey\d|response \d|itemid|player|answer ?\d?|card number|question ?id|userid)$/i;
const POINTS = /^\d\.0+( \/ \d)?$/;
const ISO = /^(\d{4})-(\d\d)-(\d\d)( \d\d:\d\d:\d\d)?( UTC|\.0)?$/;

function respelt(cell, { decimalCommas, dates }) {
  if (decimalCommas && POINTS.test(cell)) return cell.replace('.', ',');
  if (dates === 'dotted') return cell.replace(ISO, '$3.$2.$1$4');
  const month = (iso) => new Date(iso).toLocaleString('en', { month: 'short', timeZone: 'UTC' });
  return dates === 'worded'
    ? cell.replace(ISO, (_, y, m, d, time = '') => `${month(`${y}-${m}`)} ${d}, ${y}${time}`)
    : cell;
}

async function save(name, rows, way) {
  const { delimiter, newline, quotes, container } = way;
  const table = [...way.titles, ...rows, ...way.footer]
    .map((row) =>
      row.map((cell) => (way.shouting && OWN.test(cell) ? cell.toUpperCase() : respelt(cell, way))),
    )
    .map((row) => row.map((cell) => (way.padded ? ` ${cell} ` : cell)))
    .flatMap((row) => (way.gaps ? [row, [], row.map(() => '')] : [row]));
  const [encoding, addBOM] = way.encoding;
  const bytes = iconv.encode(Papa.unparse(table, { delimiter, newline, quotes }), encoding, { addBOM });
  if (container === 'xlsx')
    return file(await writeXlsx({ sheets: [{ name: 'Sheet1', rows: table }] }), `${name}.xlsx`);
  if (container === 'zip')
    return file(zipSync({ [`${name}.csv`]: bytes }, { mtime: '2026-03-02' }), 'download.zip');
  return container === 'gzip' ? file(gzipSync(bytes), `${name}.csv.gz`) : file(bytes, `${name}.csv`);
}

const resultOf = ({ data, people, labels }) => ({ data, people, labels });

test(
  'every export gives the same result however it was saved',
  async () => {
    await fc.assert(
      fc.asyncProperty(names, ways, async (name, way) => {
        const clean = await open([file(textOf(name), `${name}.csv`)]);
        expect(resultOf(await open([await save(name, tableOf(name), way)]))).toEqual(resultOf(clean));
      }),
      { seed: 3, numRuns: 400 * TIMES },
    );
  },
  60_000 * TIMES,
);

/** Whatever is read must be a sound course, and whatever is not must be refused by the file's name. */
async function expectSoundOrRefused(input) {
  try {
    const { data } = await open([input]);
    expect(new Set(data.students).size).toBe(data.students.length);
    expect(new Set(data.questions.map(({ id }) => id)).size).toBe(data.questions.length);
    expect(data.questions.every(({ options, key }) => options.length <= 10 && key < options.length)).toBe(
      true,
    );
    expect(
      data.answer.every((answer, row) => answer < data.questions[data.question[row]].options.length),
    ).toBe(true);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toContain(input.name.replace(/\.gz$/, ''));
  }
}

test(
  'an export with damaged bytes is read or refused, and never crashes',
  async () => {
    const damage = fc.array(
      fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(0, 9, 10, 34, 44, 45, 49, 59), fc.nat(255))),
      { maxLength: 4 },
    );
    await fc.assert(
      fc.asyncProperty(names, ways, damage, fc.option(fc.nat()), async (name, way, changes, cut) => {
        const input = await save(name, tableOf(name), way);
        for (const [place, byte] of changes) input.bytes[place % input.bytes.length] = byte;
        await expectSoundOrRefused(
          cut % 3 ? input : { ...input, bytes: input.bytes.subarray(0, 1 + (cut % input.bytes.length)) },
        );
      }),
      { seed: 4, numRuns: 400 * TIMES },
    );
  },
  60_000 * TIMES,
);

test(
  'an export with odd cells, or without some rows and columns, is read or refused',
  async () => {
    const odd = fc.oneof(
      fc.constantFrom(
        '',
        '-',
        '--',
        '*',
        'KEY',
        'A;B',
        'K',
        '0',
        '-1',
        '1e9',
        '9'.repeat(30),
        '__proto__',
        '<p>',
        'Q1',
        '31/31/2026',
        '=1',
        ': ;',
      ),
      fc.string({ unit: 'grapheme', maxLength: 6 }),
    );
    const edits = fc.array(
      fc.tuple(fc.constantFrom('cell', 'cell', 'copy', 'row', 'column', 'twice'), fc.nat(), fc.nat(), odd),
      { maxLength: 5 },
    );
    await fc.assert(
      fc.asyncProperty(names, edits, async (name, changes) => {
        const rows = tableOf(name);
        for (const [what, r, c, value] of changes) {
          const row = rows[r % rows.length];
          if (what === 'cell') row[c % row.length] = value;
          if (what === 'copy') row[c % row.length] = row[r % row.length];
          if (what === 'row' && rows.length > 1) rows.splice(r % rows.length, 1);
          if (what === 'twice') rows.push([...row]);
          if (what === 'column') for (const each of rows) each.splice(c % (row.length || 1), 1);
        }
        await expectSoundOrRefused(file(Papa.unparse(rows), `${name}.csv`));
      }),
      { seed: 5, numRuns: 1000 * TIMES },
    );
  },
  60_000 * TIMES,
);
