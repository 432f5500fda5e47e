import type { Dataset } from '@/lib/data/dataset';
import { DAY } from '@/lib/formats/tables/dates';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { CourseView } from '@/lib/views/course-view';
import { day, whole } from '@/lib/views/format';
import type { GroupDiagnosis } from './group-diagnosis';
import type { GroupMember } from './groups';
import { before, diagnosisUpTo } from './past';
import { isShowing, statusOf } from './student-status';

const MOST_MOMENTS = 12;
const UNDATED_MOMENTS = ['A quarter in', 'Halfway', 'Three quarters in', 'Now'];

/** Points in a group's past, the last of which is now. */
export interface Moments {
  dated: boolean;
  labels: string[];
  /** Whether a student's response had been given by one of them. */
  reached: (student: number, row: number, moment: number) => boolean;
}

/** The days with answers, and by how many the answers with a date outnumber those without. */
function daysOf(members: GroupMember[], { historyStart, time }: Dataset) {
  const days = new Set<number>();
  let [datedLead, latest] = [0, NaN];
  for (const { student } of members) {
    for (let row = historyStart[student]; time && row < historyStart[student + 1]; row++) {
      const number = Math.floor(time[row] / DAY);
      datedLead += Number.isNaN(number) ? -1 : 1;
      if (number !== latest && !Number.isNaN(number)) days.add((latest = number));
    }
  }
  return { days, datedLead };
}

/** Days with answers, evenly thinned. Where most answers have no date, quarters of each student's answers. */
export function momentsOf({ data, knownAt }: CourseView, members: GroupMember[]): Moments {
  return momentsFor(members, data, knownAt);
}

const momentsFor = memoByIdentity(
  (members: GroupMember[], data: Dataset, knownAt?: Float64Array): Moments => {
    const { days, datedLead } = daysOf(members, data);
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
      reached: (_, row, moment) => before(knownAt, (kept[moment] + 1) * DAY)(row),
    };
  },
);

export interface TrendSeries {
  /** How many showed the error at each moment, by what was known then. */
  counts: number[];
  /** What changed over about the last quarter. */
  words: string;
}

/** The counts also rise as evidence gathers, so the words say who was found rather than that the error spread. */
export const trendOf = memoByIdentity(
  (error: GroupDiagnosis, { labels, dated, reached }: Moments): TrendSeries => {
    const counts = labels.map(() => 0);
    const then = Math.max(0, labels.length - 1 - Math.ceil(labels.length / 4));
    let [found, cleared] = [0, 0];
    for (const now of error.met) {
      const { member } = now;
      if (now.picked === 0 && !now.verdict) continue;
      const showed = labels.map((_, moment) => {
        if (moment === labels.length - 1) return isShowing(now);
        const earlier = diagnosisUpTo(error.trace, member.student, (row) =>
          reached(member.student, row, moment),
        );
        return isShowing(statusOf(error, member, earlier));
      });
      showed.forEach((did, moment) => (counts[moment] += Number(did)));
      if (isShowing(now) && !showed[then]) found++;
      if (!isShowing(now) && showed[then]) cleared++;
    }
    const changes = [
      found > 0 && `${whole(found)} newly found`,
      cleared > 0 && `${whole(cleared)} no longer`,
    ];
    return {
      counts,
      words: `${dated ? `Since ${labels[then]}` : 'Lately'}: ${changes.filter(Boolean).join(', ') || 'no change'}`,
    };
  },
);
