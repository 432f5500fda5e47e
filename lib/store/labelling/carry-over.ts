// Each run tests on other students than the last, so a cluster near the bar would come and go with every small change.
import { sum } from 'd3-array';
import type { Cluster } from '@/lib/data/analysis';
import type { ShownCluster } from './overlay';

/** `number` is absent for a cluster that continues none. */
export type ContinuedCluster = Cluster & { number?: number };

/** A passed test stands until the choices of the cluster's options have changed by this share. */
const DRIFT = 0.1;

/**
 * A run's clusters, with those shown so far that it must not take away: the unnamed ones that teachers have `noted`
 * something on, and the supported ones whose responses have hardly changed. `chosen` counts each option's choices.
 */
export function carryOver(
  shown: ShownCluster[],
  found: ContinuedCluster[],
  noted: Set<number>,
  chosen: Int32Array,
): ContinuedCluster[] {
  const choicesOf = (members: { option: number }[]) => sum(members, ({ option }) => chosen[option]);
  const next = found.map((cluster): ContinuedCluster => {
    const { support, members } = cluster;
    return { ...cluster, support: support && { choices: choicesOf(members), ...support } };
  });
  const kept: ContinuedCluster[] = [];

  for (const { number, name, status, edited, support, coSelections, ...old } of shown) {
    const members = old.members.filter(({ untested }) => !untested);
    const isNoted = name === null && noted.has(number) && members.length > 0;
    const tested = support?.choices ?? NaN;
    const isSteady =
      status === 'supported' && !edited && Math.abs(choicesOf(members) - tested) <= DRIFT * tested;
    if (!isNoted && !isSteady) continue;

    const options = new Set(members.map(({ option }) => option));
    const isOld = ({ option }: { option: number }) => options.has(option);
    const holder = next.find((cluster) => 2 * cluster.members.filter(isOld).length > options.size);
    if (holder && !next.some((cluster) => cluster.number === number)) holder.number ??= number;
    const successor = next.find((cluster) => cluster.number === number);
    const livesOn = successor
      ? successor.status === 'supported' || status !== 'supported'
      : !isNoted && holder?.status === 'supported';
    if (livesOn) continue;

    if (successor) next.splice(next.indexOf(successor), 1);
    kept.push({
      number,
      misconception: successor?.misconception,
      status: status === 'supported' ? status : 'suggested',
      support: support && { ...support, carriedOver: true },
      coSelections,
      members: [
        ...members.map(({ option, confidence = 1 }) => ({ option, confidence })),
        ...(successor?.members ?? []).flatMap((member) =>
          isOld(member) ? [] : { ...member, untested: true },
        ),
      ],
    });
  }
  return withoutOverlap([...next, ...kept], kept);
}

/** An option is in one cluster at most, so the others give up the tested members of those that are `kept`. */
function withoutOverlap(all: ContinuedCluster[], kept: ContinuedCluster[]): ContinuedCluster[] {
  const ownerOf = new Map(
    kept.flatMap((cluster) =>
      cluster.members.flatMap(({ option, untested }) => (untested ? [] : [[option, cluster]])),
    ),
  );
  return all.flatMap((cluster) => {
    const members = cluster.members.filter(({ option }) => (ownerOf.get(option) ?? cluster) === cluster);
    if (members.length === cluster.members.length) return cluster;
    // Its test was of all its members, and says little about half of them.
    const isTested = kept.includes(cluster) || 2 * members.length > cluster.members.length;
    const status = isTested ? cluster.status : 'suggested';
    return members.length > 1 || cluster.number !== undefined ? { ...cluster, members, status } : [];
  });
}
