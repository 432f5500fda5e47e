import type { Prompter } from '@/lib/data/import-prompts';
import { Column } from '@/lib/formats/column';
import { promptId } from '@/lib/formats/prompt-ids';
import type { ResponseLog } from '@/lib/formats/response-log';
import { quote } from '@/lib/formats/wording';
import { parseNumber } from './cells';
import { DAY, readDate, type Readings } from './dates';
import type { Table } from './table';

const [EARLIEST, LATEST] = [Date.UTC(1990, 0), Date.UTC(2100, 0)];

/** Unix seconds, milliseconds, microseconds and nanoseconds, and a spreadsheet's days. Their ranges do not overlap. */
const UNITS = [
  ...[1e3, 1, 1e-3, 1e-6].map((factor) => (value: number) => value * factor),
  (days: number) => Math.round(((days - 25_569) * DAY) / 1000) * 1000,
];

interface Sighting {
  cell: string;
  row: number;
}

/** One file's timestamps. What "03/04/2026" or "46100" means is settled by the whole column, never cell by cell. */
export class Timestamps {
  private readonly start: number;
  private readonly monthFirst = new Column(Float64Array, NaN);
  private readonly first: Partial<Record<'number' | 'date' | keyof Readings | 'either', Sighting>> = {};
  private range = { low: Infinity, high: -Infinity };
  private last = { cell: '', readings: readDate('') };

  constructor(
    private readonly table: Table,
    private readonly log: ResponseLog,
    private readonly prompter: Prompter,
  ) {
    this.start = log.size;
  }

  set(response: number, cell: string, row: number) {
    const number = parseNumber(cell);
    if (Number.isNaN(number)) {
      this.setDate(response, cell, row);
      return;
    }
    this.first.number ??= { cell, row };
    this.range.low = Math.min(this.range.low, number);
    this.range.high = Math.max(this.range.high, number);
    this.log.time.set(response, number);
  }

  /** Call once, after the last row. */
  settle() {
    const { number, date, dayFirst, monthFirst, either } = this.first;
    if (number && date) throw this.clash(number, 'is a number', date, 'is a date');
    if (dayFirst && monthFirst)
      throw this.clash(dayFirst, 'has the day first', monthFirst, 'has the month first');
    if (number) this.settleNumbers();
    else if (monthFirst) this.takeMonthFirst();
    else if (either && !dayFirst) this.promptForDayFirst(either);
  }

  private setDate(response: number, cell: string, row: number) {
    if (cell !== this.last.cell) this.last = { cell, readings: readDate(cell) };
    const { dayFirst, monthFirst } = this.last.readings;
    this.first.date ??= { cell, row };
    this.log.time.set(response, dayFirst);
    if (dayFirst === monthFirst) return;
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) {
      throw this.table.fault(`timestamp ${quote(cell)} is not a date. Write it like 2026-03-02 14:05.`, row);
    }
    this.monthFirst.set(response, monthFirst);
    const shows = Number.isNaN(monthFirst) ? 'dayFirst' : Number.isNaN(dayFirst) ? 'monthFirst' : 'either';
    this.first[shows] ??= { cell, row };
  }

  private readMonthFirst(response: number): number {
    return this.monthFirst.get(response) || this.log.time.get(response);
  }

  private settleNumbers() {
    const { time, otherTime } = this.log;
    const unit = UNITS.find(
      (toTime) => toTime(this.range.low) >= EARLIEST && toTime(this.range.high) < LATEST,
    );
    if (unit) {
      this.rewrite(time, (response) => unit(time.get(response)));
      return;
    }
    this.rewrite(otherTime, (response) => time.get(response));
    this.log.doubts.push({
      notice: `${this.table.file.name}: the timestamps are numbers and not dates, so only their order is kept.`,
    });
  }

  private takeMonthFirst() {
    this.rewrite(this.log.time, (response) => this.readMonthFirst(response));
  }

  private promptForDayFirst({ cell, row }: Sighting) {
    const { name } = this.table.file;
    const id = promptId('dates', name);
    const { dayFirst, monthFirst } = readDate(cell);
    const reply = this.prompter.ask({
      id,
      text: `${name}: which date is ${quote(cell)}?`,
      choices: [
        { value: 'day-first', label: inWords(dayFirst) },
        { value: 'month-first', label: inWords(monthFirst) },
      ],
      weight: 'needed',
    });
    if (reply === 'month-first') this.takeMonthFirst();
    if (reply) return;

    this.rewrite(this.log.otherTime, (response) => this.readMonthFirst(response));
    const doubt = `timestamp ${quote(cell)} may have the day or the month first`;
    const { message } = this.table.fault(`${doubt}, and the order of the responses depends on which.`, row);
    this.log.doubts.push({
      notice: `${name}: ${doubt}. The responses' order is the same either way and is kept; their dates are not.`,
      refusal: () => this.prompter.stop(message, [id]),
    });
  }

  private rewrite(column: Column, value: (response: number) => number) {
    for (let response = this.start; response < this.log.size; response++)
      column.set(response, value(response));
  }

  private clash(one: Sighting, oneIs: string, other: Sighting, otherIs: string) {
    const cause = `timestamp ${quote(one.cell)} ${oneIs}, but ${quote(other.cell)} in row ${other.row} ${otherIs}.`;
    return this.table.fault(`${cause} Write them all like 2026-03-02 14:05.`, one.row);
  }
}

const inWords = (time: number) =>
  new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
