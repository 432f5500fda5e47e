import type { Query } from '@/app/_ui/pager';
import { naturally } from '@/lib/formats/names';
import { DAY, readDay } from './answers';
import type { Member } from './groups';
import type { CourseView } from './load';
import { subjectsOf } from './options';
import { before, countsUpTo } from './past';
import { errorsIn, type GroupError } from './group-errors';
import { byUrgency, isShowing, standingBefore, type Standing } from './standings';

export interface HeatMap {
  errors: { error: GroupError; showing: number }[];
  /** A cell is absent where the student had no chance within the dates. */
  rows: { member: Member; cells: (Standing | undefined)[]; showing: number }[];
  /** Of all the errors, whichever is chosen. */
  subjects: string[];
}

/** Reads `subject`, `from`, `to` and `sort`, which is "name", an error's number, or absent for most errors first. */
export async function heatMapOf(view: CourseView, members: Member[], query: Query): Promise<HeatMap> {
  const [from, until] = [readDay(query.from), readDay(query.to) + DAY];
  const all = (await errorsIn(view, members)).map((error) => ({
    error,
    subjects: subjectsOf(
      view.data,
      error.trace.backing.options.map((option) => ({ option })),
    ),
  }));
  const cellOf = (error: GroupError, now: Standing) => {
    const last = Number.isNaN(until) ? now : standingBefore(view, error, now.member, until);
    if (Number.isNaN(from)) return last.chances > 0 || last.state === 'confirmed' ? last : undefined;
    const first = countsUpTo(error.trace, now.member.student, before(view.knownAt, from));
    const [picked, chances] = [last.picked - first.picked, last.chances - first.chances];
    return chances > 0
      ? { member: last.member, state: last.state, probability: last.probability, picked, chances }
      : undefined;
  };
  const countShowing = (cells: (Standing | undefined)[]) =>
    cells.filter((cell) => cell && isShowing(cell)).length;

  const errors = all
    .filter(({ subjects }) => !query.subject || subjects.includes(query.subject))
    .map(({ error }) => {
      const cells = error.standings.map((standing) => cellOf(error, standing));
      return { error, cells, showing: countShowing(cells) };
    })
    .filter(({ showing, cells }) => showing > 0 || cells.some((cell) => cell?.state === 'overcome'))
    .sort((a, b) => b.showing - a.showing);
  const rows = members.map((member, i) => {
    const cells = errors.map((column) => column.cells[i]);
    return { member, cells, showing: countShowing(cells) };
  });

  const column = errors.findIndex(({ error }) => String(error.cluster.number) === query.sort);
  if (column >= 0) {
    rows.sort(({ cells: { [column]: a } }, { cells: { [column]: b } }) =>
      a && b ? byUrgency(a, b) : Number(!a) - Number(!b),
    );
  } else if (query.sort !== 'name') rows.sort((a, b) => b.showing - a.showing);
  return { errors, rows, subjects: [...new Set(all.flatMap(({ subjects }) => subjects))].sort(naturally) };
}
