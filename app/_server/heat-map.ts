import type { Query } from '@/app/_ui/pager';
import type { Bank } from '@/lib/data/dataset';
import type { ShownCluster } from '@/lib/db/overlay';
import { pacer } from '@/lib/db/pace';
import { naturally } from '@/lib/formats/names';
import { backing } from '@/lib/inference/backing';
import { DAY, readDay } from './answers';
import { derived } from './derived';
import { errorIn, errorsIn, placesIn, type ErrorCount } from './group-errors';
import type { Member } from './groups';
import type { CourseView } from './load';
import { subjectsOf } from './options';
import { before, countsUpTo } from './past';
import { byUrgency, isShowing, standingBefore, type Standing } from './standings';

export interface HeatMap {
  errors: { cluster: ShownCluster; showing: number }[];
  rows: { member: Member; showing: number }[];
  /** Of all the errors, whichever is chosen. */
  subjects: string[];
  /** Some rows with their cells for the first `columns` errors. */
  fill(rows: HeatMap['rows'], columns: number): Promise<FilledRow[]>;
}

/** A cell is absent where the student had no chance within the dates. */
export type FilledRow = HeatMap['rows'][number] & { cells: (Standing | undefined)[] };

/** Dates mean tracing every error afresh for everyone, which for more students takes minutes. */
export const MOST_STUDENTS_BY_DATE = 5000;

/** Nobody must take an undated table for a dated one, so such a request is refused. */
export function isTooLargeForDates(members: Member[], { from, to }: Query): boolean {
  return members.length > MOST_STUDENTS_BY_DATE && [from, to].some(Boolean);
}

const subjectsOfError = derived((cluster: ShownCluster, bank: Bank) =>
  subjectsOf(
    bank,
    backing(cluster).options.map((option) => ({ option })),
  ),
);

/** Reads `subject`, `from`, `to` and `sort`, which is "name", an error's number, or absent for most errors first. */
export async function heatMapOf(view: CourseView, members: Member[], query: Query): Promise<HeatMap> {
  const period = { from: readDay(query.from), until: readDay(query.to) + DAY };
  const [placeOf, pause] = [placesIn(members, view.data), pacer()];
  const subjectsIn = ({ cluster }: ErrorCount) => subjectsOfError(cluster, view.findings.bank);
  const all = await errorsIn(view, members);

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
  members: Member[],
  cluster: ShownCluster,
  { from, until }: { from: number; until: number },
): Promise<Standing[]> {
  const error = await errorIn(view, members, cluster);
  return error.met.flatMap((now) => {
    const last = Number.isNaN(until) ? now : standingBefore(view, error, now.member, until);
    if (Number.isNaN(from)) return last.chances > 0 || last.state === 'confirmed' ? last : [];
    const first = countsUpTo(error.trace, now.member.student, before(view.knownAt, from));
    const [picked, chances] = [last.picked - first.picked, last.chances - first.chances];
    return chances > 0
      ? { member: last.member, state: last.state, probability: last.probability, picked, chances }
      : [];
  });
}
