import { afterEach, expect, test, vi } from 'vitest';
import { timestampOf } from '@/lib/formats/tables/dates';
import { answersOf, read } from '@/tests/formats/helpers';

/** One student, who answers A, B, C… at these times. */
const at = (...times) =>
  read(
    `student,question,option,timestamp\n${times.map((time, i) => `s,Q1,${'ABCD'[i]},"${time}"`).join('\n')}`,
  );
const timesOf = ({ data }) => Array.from(data.time, timestampOf);

afterEach(() => vi.unstubAllEnvs());

test.each([
  '2026-03-14T15:05:00Z',
  '2026-03-14 15:05',
  '2026-03-14T16:05:00+01:00',
  '2026-03-14 10:05:00.000000 -0500',
  '2026/03/14 4:05:00 PM GMT+1',
  '14/03/2026 15:05',
  '3/14/26 3:05 pm',
  '14.03.2026, 15:05:00',
  '14-Mar-26 15:05',
  'Saturday, 14 March 2026, 3:05 PM',
  'March 14th, 2026 at 15:05 UTC',
  '1773500700',
  '1773500700000',
  '46095,628472',
])('reads %s, whatever the time zone', (time) => {
  vi.stubEnv('TZ', 'Pacific/Auckland');
  expect(timesOf(at(time))).toEqual(['2026-03-14T15:05:00Z']);
});

test('lets one date settle whether the day or the month is first', () => {
  expect(timesOf(at('03/04/2026', '13/04/2026'))[0]).toBe('2026-04-03T00:00:00Z');
  expect(timesOf(at('03/04/2026', '04/13/2026'))[0]).toBe('2026-03-04T00:00:00Z');
});

test('keeps only the order of dates in doubt, and of numbers that are no dates', () => {
  for (const course of [at('03/05/2026', '03/04/2026'), at('30', '4')]) {
    expect([answersOf(course), course.data.time]).toEqual([['B', 'A'], undefined]);
    expect(course.notices.join()).toMatch(/order/);
  }
});

test.each([
  [['03/04/2026', '04/03/2026'], /row 2: .*the day or the month first/],
  [['13/04/2026', '04/13/2026'], /row 2: .*day first, but .* row 3 has the month first/],
  [['2026-02-30T09:00:00Z'], /row 2: .* is not a date/],
  [['2026-03-01 25:00'], /is not a date/],
  [['2026-03-01 09:00 CST'], /is not a date/],
  [['1.77E+12'], /is not a date/],
  [['2026-03-01', '5'], /row 3: .*is a number/],
])('refuses %j', (times, message) => {
  expect(() => at(...times)).toThrow(message);
});

test('orders by time, then order, then row', () => {
  const rows = ['A,2026-01-02,1', 'B,2026-01-01,10', 'C,2026-01-01,9', 'D,2026-01-01,9'].map(
    (row) => `s,Q1,${row}`,
  );
  expect(answersOf(read(['student,question,option,timestamp,order', ...rows].join('\n')))).toEqual([
    ...'CDBA',
  ]);
});

test('leaves a row without a time behind the row above it', () => {
  expect(answersOf(at('2026-01-02', '', '2026-01-01'))).toEqual([...'CAB']);
});

test('drops exact repeats only where time or order shows them to be one response', () => {
  const rows = 's,Q1,A,1\ns,Q2,A,1\ns,Q1,a,1\ns,Q1,A,2\nt,Q1,A,2';
  expect(answersOf(read(`student,question,option,order\n${rows}`))).toHaveLength(4);
  expect(answersOf(read(`student,question,option,timestamp\n${rows}`))).toHaveLength(4);
  expect(answersOf(read(`student,question,option,remark\n${rows}`))).toHaveLength(5);
});
