import { day } from '@/app/_ui/format';
import { rowsOf } from '@/lib/db/new-responses';
import { DAY, timeOf } from './answers';
import type { Member } from './groups';
import type { CourseView } from './load';
import { isShowing, standingOf, type GroupError } from './standings';

const MOST_MOMENTS = 12;
const UNDATED_MOMENTS = ['a quarter of the way', 'halfway', 'three quarters of the way', 'now'];

/** Points in a group's past, the last of which is now. */
export interface Moments {
  dated: boolean;
  labels: string[];
  /** Whether a student's response had been given by one of them. */
  reached: (student: number, row: number, moment: number) => boolean;
}

/** Days with answers, evenly thinned. Where most answers have no date, quarters of each student's answers. */
export function momentsOf({ data, knownAt }: CourseView, members: Member[]): Moments {
  const days = new Set<number>();
  let datedLead = 0;
  for (const { student } of data.time ? members : []) {
    for (const row of rowsOf(data, student)) {
      const time = timeOf(data, row);
      datedLead += Number.isNaN(time) ? -1 : 1;
      if (!Number.isNaN(time)) days.add(Math.floor(time / DAY));
    }
  }
  if (datedLead <= 0) {
    const { historyStart: start } = data;
    return {
      dated: false,
      labels: UNDATED_MOMENTS,
      reached: (s, row, moment) =>
        (row - start[s] + 1) * UNDATED_MOMENTS.length <= (start[s + 1] - start[s]) * (moment + 1),
    };
  }
  const every = Math.ceil(days.size / MOST_MOMENTS);
  const kept = [...days].sort((a, b) => a - b).filter((_, i) => (days.size - 1 - i) % every === 0);
  return {
    dated: true,
    labels: kept.map((number) => day(number * DAY)),
    reached: (_, row, moment) => !((knownAt?.[row] ?? NaN) >= (kept[moment] + 1) * DAY),
  };
}

/** How many showed the error at each moment, by what was known then. */
export function trendOf(error: GroupError, { labels, reached }: Moments): number[] {
  const counts = labels.map(() => 0);
  for (const { member, picked } of error.standings) {
    if (picked === 0) continue;
    const steps = error.trace.timeline(member.student);
    for (let moment = 0; moment < labels.length - 1; moment++) {
      const step = steps.findLast(({ row }) => reached(member.student, row, moment));
      if (step && isShowing(standingOf(error, member, step))) counts[moment]++;
    }
  }
  return counts.with(-1, error.showing.length);
}

/** Now beside about a quarter of the way back. Undefined where there is no past to compare with. */
export function trendInWords(counts: number[], { labels, dated }: Moments): string | undefined {
  if (counts.length < 2) return undefined;
  const then = counts.length - 1 - Math.ceil(counts.length / 4);
  const change = counts[counts.length - 1] - counts[then];
  const when = dated ? `on ${labels[then]}` : 'before the latest answers';
  return change === 0 ? `As many as ${when}` : `${change > 0 ? 'Up' : 'Down'} from ${counts[then]} ${when}`;
}
