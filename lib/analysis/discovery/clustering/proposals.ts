/** Clusters from the network's embeddings of question-option pairs. */
import { group } from 'd3-array';
import type { Bank } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { narrowestSubjects } from '@/lib/data/subjects';
import { kMeans, unitLength } from './k-means';

/** Small, since refinement merges groups more readily than it splits them. */
const PROPOSED_SIZE = 5;
const MAX_POINTS = 1000;

/** Cosine k-means within each subject. */
export function propose(
  bank: Bank,
  options: readonly number[],
  embeddings: Float32Array[],
  random: Random,
): number[][] {
  const subjectOf = narrowestSubjects(bank);
  const divide = (members: number[]): number[][] => {
    const large = members.length > MAX_POINTS;
    const k = Math.ceil(members.length / (large ? MAX_POINTS / 2 : PROPOSED_SIZE));
    const points = members.map((option) => unitLength(embeddings[option]));
    const groups = kMeans(points, k, random).map((group) => group.map((point) => members[point]));
    return large && groups.length > 1 ? groups.flatMap(divide) : groups;
  };
  return [...group(options, (option) => subjectOf[bank.questionOf[option]]).values()].flatMap(divide);
}
