import type { Report } from '@/lib/data/analysis';
import { count } from '@/lib/formats/wording';

export { count };

const DAYS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export function describeData({ questions, students, responses }: Report['data']): string {
  return `${count(questions, 'question')}, ${count(students, 'student')}, ${count(responses, 'response')}`;
}

export function whole(value: number): string {
  return value.toLocaleString('en');
}

/** Never rounds to certainty. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return '<1%';
  if (share < 1 && share >= 0.995) return '>99%';
  return `${Math.round(share * 100)}%`;
}

export function score(value: number, digits = 3): string {
  return value
    .toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })
    .replace('-', '−');
}

/** A response's date, in UTC as the files' times without a zone are read. */
export function day(time: number): string {
  return Number.isNaN(time) ? '' : DAYS.format(time);
}

export function moment(time: Date): string {
  return time.toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}

export function titleOf({ number, name }: { number: number; name: string | null }): string {
  return name ?? `Cluster ${number}`;
}
