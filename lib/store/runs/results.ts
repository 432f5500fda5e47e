import type { Aids, Cluster, SuspectLabel, Links } from '@/lib/data/analysis';
import { NONE, type Bank } from '@/lib/data/dataset';
import { ownersOf } from '@/lib/data/groups';
import { optionAt } from '@/lib/store/course/bank';
import { json, read, type Transaction } from '@/lib/store/db/connection';
import { pack, unpack } from '@/lib/store/db/packing';

export interface NumberedCluster extends Cluster {
  /** Gives it its address and colour, and is kept from run to run. */
  number: number;
}

export interface NumberedSuspectLabel extends SuspectLabel {
  number: number;
}

export interface RunResult {
  clusters: NumberedCluster[];
  links: Links;
  map: Aids['map'];
  doubts: NumberedSuspectLabel[];
}

export async function saveResult(
  tx: Transaction,
  runId: number,
  bank: Bank,
  { clusters, links, map, doubts }: RunResult,
): Promise<void> {
  await tx.result.create({
    data: {
      runId,
      optionStart: pack(bank.optionStart),
      clusters: json(clusters),
      linkStart: pack(links.start),
      linkOther: pack(links.other),
      linkWeight: pack(links.weight),
      map: pack(map),
      doubts: json(doubts),
    },
    select: { runId: true },
  });
}

/** With options renumbered for `bank`, and without those that an undone import has taken away since the run. */
export async function loadResult(runId: number, bank: Bank, db = read()): Promise<RunResult> {
  const row = await db.result.findUniqueOrThrow({ where: { runId } });
  const now = renumbering(unpack(row.optionStart, Int32Array), bank);
  const located = <Item extends { option: number }>(items: Item[]) =>
    items.map((item) => ({ ...item, option: now[item.option] })).filter(({ option }) => option !== NONE);

  const [oldMap, map] = [
    unpack(row.map, Float32Array),
    new Float32Array(2 * bank.questionOf.length).fill(NaN),
  ];
  now.forEach((option, old) => option !== NONE && map.set(oldMap.subarray(2 * old, 2 * old + 2), 2 * option));
  const links = {
    start: unpack(row.linkStart, Int32Array),
    other: unpack(row.linkOther, Int32Array),
    weight: unpack(row.linkWeight, Float32Array),
  };
  return {
    map,
    links: renumberedLinks(links, now, bank),
    doubts: located(row.doubts as unknown as NumberedSuspectLabel[]),
    clusters: (row.clusters as unknown as NumberedCluster[]).map((cluster) => ({
      ...cluster,
      members: located(cluster.members),
      coSelections: cluster.coSelections
        .map((pair) => ({ ...pair, first: now[pair.first], second: now[pair.second] }))
        .filter(({ first, second }) => first !== NONE && second !== NONE),
    })),
  };
}

/** Stores a result again, as it stands for `bank`. */
export async function replaceResult(tx: Transaction, runId: number, bank: Bank, result: RunResult) {
  await tx.result.deleteMany({ where: { runId } });
  await saveResult(tx, runId, bank, result);
}

/** For each option of an earlier state of the bank, its number now or NONE. */
function renumbering(oldStart: Int32Array, bank: Bank): Int32Array {
  return ownersOf(oldStart).map((question, old) =>
    optionAt(bank, { question, position: old - oldStart[question] }),
  );
}

function renumberedLinks(old: Links, now: Int32Array, bank: Bank): Links {
  const start = new Int32Array(bank.questionOf.length + 1);
  const [other, weight] = [new Int32Array(old.other.length), new Float32Array(old.weight.length)];
  let size = 0;
  now.forEach((option, before) => {
    for (let link = old.start[before]; option !== NONE && link < old.start[before + 1]; link++) {
      if (now[old.other[link]] === NONE) continue;
      other[size] = now[old.other[link]];
      weight[size++] = old.weight[link];
      start[option + 1]++;
    }
  });
  for (let option = 1; option < start.length; option++) start[option] += start[option - 1];
  return { start, other: other.subarray(0, size), weight: weight.subarray(0, size) };
}
