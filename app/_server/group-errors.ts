import { rowsOf } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Findings } from '@/lib/db/findings';
import type { ShownCluster } from '@/lib/db/overlay';
import { chosenOption, isReadable } from './answers';
import { derived } from './derived';
import type { Member } from './groups';
import type { CourseView } from './load';
import { byUrgency, countOf, isShowing, standingOf, type Standing, type TracedError } from './standings';
import { backing, listedIn, traceOf, verdictsOn } from './students';

export interface GroupError extends TracedError {
  /** One per member, in their order. */
  standings: Standing[];
  /** Most pressing first. */
  showing: Standing[];
}

export async function errorIn(
  view: CourseView,
  members: Member[],
  cluster: ShownCluster,
): Promise<GroupError> {
  const trace = await traceOf(view, cluster);
  const error = { cluster, trace, tentative: trace.backing.tentative, verdicts: verdictsOn(view, cluster) };
  const standings = members.map((member) => standingOf(error, member));
  return { ...error, standings, showing: standings.filter(isShowing).sort(byUrgency) };
}

/** Per option, the errors that are traced through it. */
export const errorsOfOption = derived(({ clusters }: Findings) =>
  groupBy(
    clusters.flatMap((cluster) => {
      const { options, tentative } = backing(cluster);
      return options.map((option) => ({ option, cluster, tentative }));
    }),
    ({ option }) => option,
  ),
);

/** Those that one of the members chose at least `picks` times or has a verdict on. Nobody can show any other. */
function clustersMet(view: CourseView, members: Member[], picks: number): ShownCluster[] {
  const errorsOf = errorsOfOption(view.findings);
  const ids = new Set(members.map(({ id }) => id));
  const met = new Set(
    view.notes?.verdicts.filter(({ studentId }) => ids.has(studentId)).map(({ number }) => number),
  );
  for (const { student } of members) {
    const times = new Map<number, number>();
    for (const row of rowsOf(view.data, student)) {
      for (const { cluster } of errorsOf.get(chosenOption(view.data, row)) ?? []) {
        if (met.has(cluster.number)) continue;
        const sum = (times.get(cluster.number) ?? 0) + 1;
        times.set(cluster.number, sum);
        if (sum === picks) met.add(cluster.number);
      }
    }
  }
  return view.findings.clusters.filter(({ number }) => met.has(number));
}

/** The errors that people or responses back, widest spread first. */
export async function errorsIn(
  view: CourseView,
  members: Member[],
  { picks = 2 } = {},
): Promise<GroupError[]> {
  const errors = [];
  for (const cluster of clustersMet(view, members, picks))
    if (!backing(cluster).tentative) errors.push(await errorIn(view, members, cluster));
  const spread = ({ showing }: GroupError) => showing.length - countOf(showing, 'possible') / 4;
  return errors.sort((a, b) => spread(b) - spread(a));
}

/** The tentative errors that the most members' answers fit. */
export async function patternsIn(view: CourseView, members: Member[], most: number): Promise<GroupError[]> {
  const own = new Set(members.map(({ student }) => student));
  const patterns = [];
  for (const cluster of clustersMet(view, members, 2)) {
    if (!backing(cluster).tentative) continue;
    const fitting = listedIn(await traceOf(view, cluster)).filter(({ student }) => own.has(student));
    patterns.push({ cluster, fitting: fitting.length });
  }
  const widest = patterns.sort((a, b) => b.fitting - a.fitting).slice(0, most);
  return Promise.all(widest.map(({ cluster }) => errorIn(view, members, cluster)));
}

/** An error's options with how many of the members met and chose each: readable ones first, then the most chosen. */
export function examplesOf(view: CourseView, { trace }: TracedError, members: Member[]) {
  const { data } = view;
  const { offers, chances } = trace;
  const met = offers.map(() => new Set<number>());
  const chose = new Map(trace.backing.options.map((option) => [option, new Set<number>()]));
  for (const { student } of members) {
    const [from, to] = trace.span(student);
    for (let at = from; at < to; at++) {
      met[chances.offer[at]].add(student);
      chose.get(chosenOption(data, chances.rows[at]))?.add(student);
    }
  }
  return offers
    .flatMap(({ question, positions }, offer) =>
      positions.map((position) => {
        const option = data.optionStart[question] + position;
        const readable = isReadable(view.findings, question);
        return { question, option, readable, met: met[offer].size, chose: chose.get(option)?.size ?? 0 };
      }),
    )
    .sort((a, b) => Number(b.readable) - Number(a.readable) || b.chose - a.chose);
}
