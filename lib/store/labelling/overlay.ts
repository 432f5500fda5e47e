import { group } from 'd3-array';
import type { Cluster, ClusterMember } from '@/lib/data/analysis';
import { isWrong, type Bank } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { NumberedCluster } from '@/lib/store/runs/results';
import type { Decisions, LabelSource, Notes } from './decisions';

export interface ShownMember extends Pick<ClusterMember, 'untested'> {
  option: number;
  /** The run's confidence, where it put the option here on evidence and not because of a label. */
  confidence?: number;
  /** Absent where only the run puts it here. */
  source?: LabelSource;
}

/** A cluster as people see it: the run's, with their decisions laid over it. */
export interface ShownCluster extends Pick<Cluster, 'support' | 'coSelections'>, Notes {
  number: number;
  name: string | null;
  /** Untested where no run has seen it, or too little is left of what the run saw. */
  status: Cluster['status'] | 'untested';
  /** Its members differ from those that the status was found for. */
  edited: boolean;
  members: ShownMember[];
  /** Options that a person has said do not belong. */
  rejected: number[];
}

/** What people have decided about one cluster. */
interface ClusterDecisions {
  name?: string | null;
  entry?: Notes;
  labels?: Decisions['labels'];
  rejections?: Decisions['rejections'];
  /** Options that have a label in any cluster, or are marked as no nameable error. */
  settled?: Set<number>;
}

/** Every cluster of the run and every misconception, by number. Decisions always win. */
export function overlay(bank: Bank, found: NumberedCluster[], decisions: Decisions): ShownCluster[] {
  const foundAt = new Map(found.map((cluster) => [cluster.number, cluster]));
  const live = decisions.labels.filter(({ option }) => isWrong(bank, option));
  const labelsAt = group(live, ({ number }) => number);
  const rejectionsAt = group(decisions.rejections, ({ number }) => number);
  const settled = new Set([...live.map(({ option }) => option), ...decisions.unnameable]);
  const numbers = [...new Set([...decisions.names.keys(), ...foundAt.keys()])]
    .filter((number) => !decisions.retired.has(number))
    .sort((a, b) => a - b);

  return numbers.map((number) => {
    const [cluster, name] = [foundAt.get(number), decisions.names.get(number)];
    const [labels, rejections] = [labelsAt.get(number), rejectionsAt.get(number)];
    const isDecided = name !== undefined || labels !== undefined || rejections !== undefined;
    if (cluster && !isDecided && !cluster.members.some(({ option }) => settled.has(option)))
      return undecided(bank, cluster);
    return layOver(bank, number, cluster, {
      name,
      entry: decisions.entries.get(number),
      labels,
      rejections,
      settled,
    });
  });
}

/** Most clusters of a large course have no decision about them, and need not be made again after each label. */
const undecided = memoByIdentity((bank: Bank, cluster: NumberedCluster) =>
  layOver(bank, cluster.number, cluster, {}),
);

function layOver(
  bank: Bank,
  number: number,
  cluster: NumberedCluster | undefined,
  { name = null, entry, labels = [], rejections = [], settled }: ClusterDecisions,
): ShownCluster {
  const rejected = rejections.map(({ option }) => option);
  const sourceOf = new Map(labels.map(({ option, source }) => [option, source]));
  // A confidence of 1 is that of a label, so once the label is undone nothing ties the option to the name.
  const proposed = (option: number, confidence: number) =>
    (name === null || confidence < 1) &&
    isWrong(bank, option) &&
    !settled?.has(option) &&
    !rejected.includes(option);

  // The run's order is kept, so that accepting an option does not move it on the page.
  const members = new Map<number, ShownMember>();
  for (const member of cluster?.members ?? []) {
    const { option, confidence } = member;
    const source = sourceOf.get(option);
    if (source)
      members.set(option, { ...member, source, confidence: confidence < 1 ? confidence : undefined });
    else if (proposed(option, confidence)) members.set(option, member);
  }
  const kept = members.size;
  for (const [option, source] of sourceOf) if (!members.has(option)) members.set(option, { option, source });

  const edited = kept !== members.size || kept !== (cluster?.members.length ?? 0);
  const tested = !edited || (kept >= 2 && 2 * kept > members.size) ? cluster : undefined;
  return {
    number,
    name,
    description: entry?.description ?? '',
    teachingNote: entry?.teachingNote ?? '',
    status: tested?.status ?? 'untested',
    edited,
    support: tested?.support,
    coSelections:
      cluster?.coSelections.filter(({ first, second }) => members.has(first) && members.has(second)) ?? [],
    members: [...members.values()],
    rejected: rejected.filter((option) => isWrong(bank, option)),
  };
}

/** `clusters`, but with the earlier object for each that has not changed, so that what was derived from it stays. */
export function keepUnchanged(earlier: ShownCluster[], clusters: ShownCluster[]): ShownCluster[] {
  const byNumber = new Map(earlier.map((cluster) => [cluster.number, cluster]));
  const isSameMember = (a: ShownMember, b: ShownMember) =>
    a.option === b.option && a.source === b.source && a.confidence === b.confidence;
  return clusters.map((now) => {
    const old = byNumber.get(now.number);
    if (old === now) return old;
    const isSame =
      old?.members.length === now.members.length &&
      old.members.every((member, i) => isSameMember(member, now.members[i])) &&
      (['name', 'description', 'teachingNote'] as const).every((text) => old[text] === now[text]) &&
      old.rejected.join() === now.rejected.join();
    return isSame ? old : now;
  });
}
