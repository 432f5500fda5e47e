import type { Aids, Cluster, Doubt, Links } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';
import { json, read, type Transaction } from './connection';
import { pack, unpack } from './packing';

export interface NumberedCluster extends Cluster {
  /** Its address and colour, kept from run to run. */
  number: number;
}

export interface NumberedDoubt extends Doubt {
  number: number;
}

export interface RunResult {
  clusters: NumberedCluster[];
  links: Links;
  map: Aids['map'];
  doubts: NumberedDoubt[];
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

/** With clusters and links renumbered for `bank`, which may have grown since the run. */
export async function loadResult(runId: number, bank: Bank): Promise<RunResult> {
  const row = await read().result.findUniqueOrThrow({ where: { runId } });
  const now = renumbering(unpack(row.optionStart, Int32Array), bank);

  const oldStart = unpack(row.linkStart, Int32Array);
  const start = new Int32Array(bank.questionOf.length + 1);
  now.forEach((option, old) => (start[option + 1] = oldStart[old + 1] - oldStart[old]));
  for (let option = 1; option < start.length; option++) start[option] += start[option - 1];

  const [oldMap, map] = [
    unpack(row.map, Float32Array),
    new Float32Array(2 * bank.questionOf.length).fill(NaN),
  ];
  now.forEach((option, old) => map.set(oldMap.subarray(2 * old, 2 * old + 2), 2 * option));

  return {
    map,
    doubts: (row.doubts as unknown as NumberedDoubt[]).map((doubt) => ({
      ...doubt,
      option: now[doubt.option],
    })),
    clusters: (row.clusters as unknown as NumberedCluster[]).map((cluster) => ({
      ...cluster,
      members: cluster.members.map((member) => ({ ...member, option: now[member.option] })),
      coSelections: cluster.coSelections.map((pair) => ({
        ...pair,
        first: now[pair.first],
        second: now[pair.second],
      })),
    })),
    links: {
      start,
      other: unpack(row.linkOther, Int32Array).map((old) => now[old]),
      weight: unpack(row.linkWeight, Float32Array),
    },
  };
}

/** For each option of an earlier state of the bank, its number now. */
function renumbering(oldStart: Int32Array, bank: Bank): Int32Array {
  const now = new Int32Array(oldStart[oldStart.length - 1]);
  for (let q = 0; q + 1 < oldStart.length; q++) {
    for (let old = oldStart[q]; old < oldStart[q + 1]; old++)
      now[old] = bank.optionStart[q] + old - oldStart[q];
  }
  return now;
}
