/** Section 5.1 of the Option Tracing paper, unchanged: k-means on the wrong options' embeddings. */
import { fitAbility } from '@/lib/analysis/ability/ability';
import { embedOptions } from '@/lib/analysis/models/embed-options';
import type { Cluster } from '@/lib/data/analysis';
import { InputError } from '@/lib/data/input-error';
import { buildLinks } from '@/lib/data/links';
import { Random } from '@/lib/data/random';
import { kMeans, squaredDistance } from './clustering/k-means';
import type { DiscoveryMethod } from './method';

/** The paper takes k from its expert, whose clusters were about this large. */
const USUAL_SIZE = 6.6;
const MAX_DISTANCES = 20_000_000;

export const paperMethod: DiscoveryMethod = async ({ data, options, settings, random, stages }) => {
  if (!data.answer.some((answer) => answer >= 0)) {
    throw new InputError("The paper's method needs responses. The default method also works without them.");
  }
  const k = feasibleK(options.length, settings.k);
  const ability = await stages.run('ability', () => fitAbility(data));
  const { embeddings, training } = await stages.run('training', (advance) =>
    embedOptions(data, { preset: 'paper', device: settings.device }, random.fork(), advance),
  );
  const points = options.map((option) => [...embeddings[option]]);
  const seed = random.uint32();
  const groupsFor = (count: number) => kMeans(points, count, new Random(seed));
  const groups = await stages.run('proposing', () => groupsFor(k));

  const centres = groups.map((group) =>
    points[0].map((_, axis) => group.reduce((sum, point) => sum + points[point][axis], 0) / group.length),
  );
  const clusters = groups.map((group, own): Cluster => {
    const members = group.map((point) => ({
      option: options[point],
      confidence: silhouette(points[point], centres, own),
    }));
    return {
      status: 'suggested',
      members: members.sort((a, b) => b.confidence - a.confidence),
      coSelections: [],
    };
  });
  const unguided = (asked?: number) => {
    const count = feasibleK(options.length, asked);
    return (count === k ? groups : groupsFor(count)).map((group) => group.map((point) => options[point]));
  };
  return {
    clusters,
    unguided,
    ability,
    links: buildLinks(data.questionOf.length, () => []),
    training,
    notices: [],
  };
};

function feasibleK(options: number, k = Math.ceil(options / USUAL_SIZE)): number {
  if (Math.min(k, options) * options <= MAX_DISTANCES) return k;
  throw new InputError(
    `The paper's method cannot make ${k} clusters of ${options} options in reasonable time. Choose one subject, or fewer clusters.`,
  );
}

/** 1 at its own centre, and 0 where another is as near. */
function silhouette(point: number[], centres: number[][], own: number): number {
  const distances = centres.map((centre) => Math.sqrt(squaredDistance(point, centre)));
  const nearestOther = Math.min(...distances.toSpliced(own, 1));
  return nearestOther > distances[own] ? 1 - distances[own] / nearestOther : 0;
}
