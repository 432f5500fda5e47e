import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { Bank } from '@/lib/data/dataset';
import { naturally } from '@/lib/formats/matching/names';
import { DAY } from '@/lib/formats/tables/dates';
import { memoByIdentity } from '@/lib/runtime/memoize';
import { timeSlicer } from '@/lib/runtime/time-slicing';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { readDay } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { commonestSubjects } from '@/lib/views/options';
import type { Query } from '@/lib/views/search';
import { diagnoseGroup, diagnosesIn, placesIn, type DiagnosisCounts } from './group-diagnosis';
import type { GroupMember } from './groups';
import { before, countsUpTo } from './past';
import { byUrgency, isShowing, statusBefore, type StudentStatus } from './student-status';

export interface HeatMap {
  errors: { cluster: ShownCluster; showing: number }[];
  rows: { member: GroupMember; showing: number }[];
  /** The subjects of all errors, whichever subject is selected. */
  subjects: string[];
  /** Some rows with their cells for the first `columns` errors. */
  fill(rows: HeatMap['rows'], columns: number): Promise<FilledRow[]>;
}

/** A cell is absent where the student had no chance within the dates. */
export type FilledRow = HeatMap['rows'][number] & { cells: (StudentStatus | undefined)[] };

/** Dates mean tracing every error afresh for everyone, which for more students takes minutes. */
export const MOST_STUDENTS_BY_DATE = 5000;

/** Such a request is refused, so that nobody takes a table of all dates for one of the dates that they asked for. */
export function isTooLargeForDates(members: GroupMember[], { from, to }: Query): boolean {
  return members.length > MOST_STUDENTS_BY_DATE && [from, to].some(Boolean);
}

const subjectsOfError = memoByIdentity((cluster: ShownCluster, bank: Bank) =>
  commonestSubjects(
    bank,
    diagnosticOptionsOf(cluster).options.map((option) => ({ option })),
  ),
);

/** Reads `subject`, `from`, `to` and `sort`, which is "name", an error's number, or absent for most errors first. */
export async function heatMapOf(view: CourseView, members: GroupMember[], query: Query): Promise<HeatMap> {
  const period = { from: readDay(query.from), until: readDay(query.to) + DAY };
  const [placeOf, pause] = [placesIn(members, view.data), timeSlicer()];
  const subjectsIn = ({ cluster }: DiagnosisCounts) => subjectsOfError(cluster, view.findings.bank);
  const all = await diagnosesIn(view, members);

  const errors: HeatMap['errors'] = [];
  let rows = members.map((member) => ({ member, showing: 0 }));
  for (const error of all.filter((each) => !query.subject || subjectsIn(each).includes(query.subject))) {
    let [showing, overcome] = [error.showing, error.states.overcome > 0];
    if (!Number.isNaN(period.from) || !Number.isNaN(period.until)) {
      const cells = await cellsOf(view, members, error.cluster, period);
      showing = cells.filter(isShowing).map(({ member }) => placeOf[member.student]);
      overcome = cells.some(({ state }) => state === 'overcome');
      await pause();
    }
    for (const place of showing) rows[place].showing++;
    if (showing.length > 0 || overcome) errors.push({ cluster: error.cluster, showing: showing.length });
  }
  errors.sort((a, b) => b.showing - a.showing);

  const column = errors.find(({ cluster }) => String(cluster.number) === query.sort);
  if (column) {
    const cells = (await cellsOf(view, members, column.cluster, period)).sort(byUrgency);
    rows = [...new Set([...cells.map(({ member }) => rows[placeOf[member.student]]), ...rows])];
  } else if (query.sort !== 'name') rows.sort((a, b) => b.showing - a.showing);

  async function fill(some: HeatMap['rows'], columns: number) {
    const shown = some.map(({ member }) => member);
    const filled = some.map((row): FilledRow => ({ ...row, cells: [] }));
    for (const { cluster } of errors.slice(0, columns)) {
      const cells = new Map((await cellsOf(view, shown, cluster, period)).map((cell) => [cell.member, cell]));
      for (const row of filled) row.cells.push(cells.get(row.member));
      await pause();
    }
    return filled;
  }
  return { errors, rows, fill, subjects: [...new Set(all.flatMap(subjectsIn))].sort(naturally) };
}

/** Those of one error's column that are not empty. */
async function cellsOf(
  view: CourseView,
  members: GroupMember[],
  cluster: ShownCluster,
  { from, until }: { from: number; until: number },
): Promise<StudentStatus[]> {
  const error = await diagnoseGroup(view, members, cluster);
  return error.met.flatMap((now) => {
    const last = Number.isNaN(until) ? now : statusBefore(view, error, now.member, until);
    if (Number.isNaN(from)) return last.chances > 0 || last.state === 'confirmed' ? last : [];
    const first = countsUpTo(error.trace, now.member.student, before(view.knownAt, from));
    const [picked, chances] = [last.picked - first.picked, last.chances - first.chances];
    return chances > 0
      ? { member: last.member, state: last.state, probability: last.probability, picked, chances }
      : [];
  });
}
