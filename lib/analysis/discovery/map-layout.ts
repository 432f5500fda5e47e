/**
 * Places the wrong options on a map. A subject is an island and a cluster a disc on it, with its most confident
 * members in the middle. Discs, and islands, are drawn together by responses and wording.
 */
import { group } from 'd3-array';
import { forceCollide, forceLink, forceSimulation, forceX, forceY } from 'd3-force';
import { packEnclose, packSiblings } from 'd3-hierarchy';
import { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import type { Cluster, Links } from '@/lib/data/analysis';
import { wrongOptions, type Bank } from '@/lib/data/dataset';
import { linksOf } from '@/lib/data/links';
import { narrowestSubjects } from '@/lib/data/subjects';
import { Tally } from '@/lib/data/tally';

/** Neighbouring points are about 1.8 apart. */
const GAP = { discs: 0.9, islands: 3 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A shape's wording is compared with that of this many after it, and it is linked to the few most similar. */
const COMPARED = 60;
const LINKS = 3;
/** The number of shapes times the number of ticks, which bounds the time of a layout. */
const MOVES = 600_000;
const TICKS = { fewest: 5, most: 120 };

interface Shape {
  /** The most typical option comes first. */
  options: number[];
  x: number;
  y: number;
  r: number;
}

/** Each option's x and y, NaN for those that are not wrong. The same input gives the same map. */
export function layOut(
  bank: Bank,
  clusters: readonly Pick<Cluster, 'members'>[],
  links: Links,
): Float32Array {
  const grouped = clusters
    .map(({ members }) => members.map(({ option }) => option))
    .filter(({ length }) => length > 0);
  const clustered = new Set(grouped.flat());
  const alone = wrongOptions(bank).flatMap((option) => (clustered.has(option) ? [] : [[option]]));
  const discs = [...grouped, ...alone].map((options) => ({
    options,
    x: 0,
    y: 0,
    r: Math.sqrt(options.length) + GAP.discs,
  }));

  const similarity = new OptionSimilarity(bank);
  const ticks = Math.min(TICKS.most, Math.max(TICKS.fewest, Math.round(MOVES / discs.length)));
  const subjectOf = narrowestSubjects(bank);
  const islands = [...group(discs, ({ options }) => subjectOf[bank.questionOf[options[0]]]).values()].map(
    (own) => {
      const r = arrange(own, similarity, links, ticks) + GAP.islands;
      return { discs: own, options: own.flatMap(({ options }) => options), x: 0, y: 0, r };
    },
  );
  arrange(islands, similarity, links, ticks);

  const map = new Float32Array(2 * bank.questionOf.length).fill(NaN);
  for (const island of islands) {
    for (const { options, x, y } of island.discs) {
      options.forEach((option, i) => {
        const [distance, angle] = [i === 0 ? 0 : Math.sqrt(i + 0.5), i * GOLDEN_ANGLE];
        map[2 * option] = island.x + x + distance * Math.cos(angle);
        map[2 * option + 1] = island.y + y + distance * Math.sin(angle);
      });
    }
  }
  return map;
}

/** Packs shapes around the origin, with similar ones near each other. Returns the radius that holds them. */
function arrange(shapes: Shape[], similarity: OptionSimilarity, links: Links, ticks: number): number {
  if (shapes.length === 0) return 0;
  packSiblings(shapes.toSorted((a, b) => b.r - a.r));
  const pull = forceLink<Shape, { source: Shape; target: Shape }>(attractionsOf(shapes, similarity, links));
  const simulation = forceSimulation(shapes)
    .stop()
    .alphaDecay(1 - 0.01 ** (1 / ticks))
    .force(
      'links',
      pull.distance(({ source, target }) => source.r + target.r),
    )
    .force('x', forceX().strength(0.03))
    .force('y', forceY().strength(0.03));
  // Shapes may pass through each other at first, or none could reach those that it is linked to.
  simulation.force('apart', forceCollide<Shape>(({ r }) => r).strength(0.3)).tick(Math.ceil(ticks / 2));
  simulation.force('apart', forceCollide<Shape>(({ r }) => r).iterations(3)).tick(Math.ceil(ticks / 2));
  simulation
    .force('links', null)
    .force('x', null)
    .force('y', null)
    .tick(Math.ceil(ticks / 4));

  const { x, y, r } = packEnclose(shapes);
  for (const shape of shapes) Object.assign(shape, { x: shape.x - x, y: shape.y - y });
  return r;
}

function attractionsOf(shapes: Shape[], similarity: OptionSimilarity, links: Links) {
  const shapeOf = new Map(shapes.flatMap(({ options }, i) => options.map((option) => [option, i])));
  const scores = new Tally(shapes.length);
  return shapes.flatMap((source, own) => {
    scores.clear();
    for (let step = 1; step <= Math.min(COMPARED, shapes.length - 1); step++) {
      const other = (own + step) % shapes.length;
      scores.add(other, similarity.agreement(source.options[0], shapes[other].options[0]));
    }
    for (const [option, weight] of source.options.flatMap((member) => linksOf(links, member))) {
      const other = shapeOf.get(option) ?? own;
      if (other !== own && weight > 0) scores.add(other, weight / source.options.length);
    }
    return scores
      .top(LINKS)
      .filter((other) => scores.get(other) > 0)
      .map((other) => ({ source, target: shapes[other] }));
  });
}
