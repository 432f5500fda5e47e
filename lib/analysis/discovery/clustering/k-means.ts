import { kmeans } from 'ml-kmeans';
import type { Random } from '@/lib/data/random';

/** A small problem gets more restarts: as many as come to about this many distances per round. */
const DISTANCE_BUDGET = 200_000;
const MAX_RESTARTS = 10;

/**
 * Groups of indices into `points`: the tightest of several runs. Where there are fewer distinct points
 * than `k`, each is a group.
 */
export function kMeans(points: number[][], k: number, random: Random): number[][] {
  if (points.length === 0) return [];
  const restarts = Math.max(1, Math.min(MAX_RESTARTS, Math.floor(DISTANCE_BUDGET / (points.length * k))));
  const runs = Array.from({ length: restarts }, () => {
    const initialization = spreadCentres(points, k, random);
    const { clusters, centroids } = kmeans(points, initialization.length, {
      initialization,
      maxIterations: 30,
    });
    const spread = points.reduce((sum, point, i) => sum + squaredDistance(point, centroids[clusters[i]]), 0);
    return { clusters, spread };
  });
  const { clusters } = runs.reduce((best, run) => (run.spread < best.spread ? run : best));
  const groups = Array.from({ length: k }, (): number[] => []);
  clusters.forEach((cluster, i) => groups[cluster].push(i));
  return groups.filter((group) => group.length > 0);
}

export function unitLength(point: ArrayLike<number>): number[] {
  const values = Array.from(point);
  const length = Math.hypot(...values) || 1;
  return values.map((value) => value / length);
}

/** k-means++. The library's own takes minutes on a large bank, and repeats a centre when points coincide. */
function spreadCentres(points: number[][], k: number, random: Random): number[][] {
  const centres = [points[random.below(points.length)]];
  const distances = new Float64Array(points.length).fill(Infinity);
  while (centres.length < k) {
    const newest = centres[centres.length - 1];
    points.forEach((point, i) => (distances[i] = Math.min(distances[i], squaredDistance(point, newest))));
    if (distances.every((distance) => distance === 0)) break;
    centres.push(points[random.weighted(distances)]);
  }
  return centres;
}

export function squaredDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] - b[i]) ** 2;
  return total;
}
