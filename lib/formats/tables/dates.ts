/** Reads a written date and time. Without a zone it is UTC, so that no result depends on the machine. */

export interface Readings {
  /** Milliseconds since 1970, or NaN where there is no such date. They differ only for the likes of 03/04/2026. */
  dayFirst: number;
  monthFirst: number;
}

const LANGUAGES = ['en', 'fr', 'de', 'es', 'it', 'pt', 'nl'];
const ISO = /^\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d(?:\.\d{3})?Z$/;
const SQL = /^\d{4}-\d\d-(?:[01]\d|2[0-8]) \d\d:\d\d:\d\d(?:\.\d{1,3})?$/;
const CLOCK =
  /(?:^|[\sT,]+|\sat\s)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d?)(?::?(\d\d))?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const DATE =
  /^(\d{1,4}|\p{L}{3,10})(?:st|nd|rd|th)?([\s./-]+)(?:de )?(\d\d?|\p{L}{3,10})(?:st|nd|rd|th)?[\s,./-]+(?:de )?(\d{1,4})\.?$/iu;
const LONGEST = 80;
export const DAY = 86_400_000;

export function readDate(text: string): Readings {
  if (ISO.test(text)) return certain(Date.parse(text));
  if (SQL.test(text)) return certain(Date.parse(`${text.replace(' ', 'T')}Z`));
  if (text.length > LONGEST) return certain(NaN);
  const clock = CLOCK.exec(text);
  const parts = DATE.exec(text.slice(0, clock?.index).replace(WEEKDAY, ''));
  if (!parts) return certain(NaN);
  const [, first, separator, second, third] = parts;
  const time = clock ? timeOfDay(clock) : 0;
  const on = (year: string, month: string, day: string) => midnight(year, month, day) + time;

  if (/^\d{4}$/.test(first)) return certain(on(first, second, third));
  if (/\D/.test(first)) return certain(on(third, first, second));
  // No country that writes dates with dots puts the month first.
  if (/\D/.test(second) || separator.startsWith('.')) return certain(on(third, second, first));
  return { dayFirst: on(third, second, first), monthFirst: on(third, first, second) };
}

/** Every time that the text can mean. */
export function possibleTimes(text: string): number[] {
  const { dayFirst, monthFirst } = readDate(text);
  return [dayFirst, monthFirst].filter(Number.isFinite);
}

const certain = (time: number): Readings => ({ dayFirst: time, monthFirst: time });

function midnight(year: string, month: string, day: string): number {
  if (year.length !== 2 && year.length !== 4) return NaN;
  const fullYear = year.length === 4 ? +year : +year + (+year < 70 ? 2000 : 1900);
  const monthIndex = /\D/.test(month) ? monthCalled(month.toLowerCase()) : +month - 1;
  const date = new Date(Date.UTC(fullYear, monthIndex, +day));
  return date.getUTCMonth() === monthIndex ? date.getTime() : NaN;
}

let monthNames: string[] | undefined;

function monthCalled(start: string): number {
  monthNames ??= LANGUAGES.flatMap((language) => {
    const names = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => names.format(Date.UTC(2000, month)).toLowerCase());
  });
  return monthNames.findIndex((name) => name.startsWith(start)) % 12;
}

function timeOfDay(clock: (string | undefined)[]): number {
  const [, hours = '', minutes = '', seconds = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] = clock;
  const second = Number(seconds.replace(',', '.'));
  if (+hours > (half ? 12 : 24) || +minutes > 59 || second >= 61 || +zoneHours > 14) return NaN;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
  const zone = (sign === '-' ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
  return (hour * 60 + +minutes - zone) * 60_000 + Math.round(second * 1000);
}

const TWO_DIGITS = Array.from({ length: 60 }, (_, n) => String(n).padStart(2, '0'));
const lastDay = { day: NaN, text: '' };

/** ISO 8601 in UTC, or empty for an unknown time. `toISOString` alone would be most of the cost of a large file. */
export function timestampOf(time: number): string {
  if (Number.isNaN(time)) return '';
  if (time % 1000 !== 0) return new Date(time).toISOString();
  const day = Math.floor(time / DAY);
  if (day !== lastDay.day) Object.assign(lastDay, { day, text: new Date(time).toISOString().slice(0, -13) });
  const second = (time - day * DAY) / 1000;
  return `${lastDay.text}${TWO_DIGITS[Math.floor(second / 3600)]}:${TWO_DIGITS[Math.floor(second / 60) % 60]}:${TWO_DIGITS[second % 60]}Z`;
}
