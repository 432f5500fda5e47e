import { mean } from '@/lib/analysis/metrics/summaries';
import type { Courses } from './courses';
import { ariOf, overSeeds, run, supportOf } from './runs';
import { percent, range, table } from './table';

const TARGETS = {
  'planted/class': 0.7,
  'planted/school': 0.95,
  'planted/bidmas': 0.9,
  'planted/messy': 0.88,
  eedi: 0.4,
  'eedi-bank': 0.22,
};
const SEEDS = 5;

export const MEASURED_COURSES = Object.keys(TARGETS);

export async function targets(courses: Courses): Promise<void> {
  const row = table('Agreement with the labels', [
    'Data',
    'Target',
    'ARI',
    `ARI, ${SEEDS} seeds`,
    'Fowlkes-Mallows',
    'By subject',
    'By question',
    'In supported clusters',
    'Their purity',
  ]);
  for (const [name, target] of Object.entries(TARGETS)) {
    const course = courses(name);
    const runs = await overSeeds(SEEDS, (seed) => run(course, { seed }));
    const scores = runs[0].report.clustering;
    const supports = runs.map((analysis) => supportOf(analysis, course.labels));
    const baselines =
      scores?.baselines.map(
        ({ ari, difference: { low, high } }) => `${ari.toFixed(2)}, ${signed(low)} to ${signed(high)}`,
      ) ?? [];
    const purity = mean(supports.map((support) => support.purity).filter((share) => !Number.isNaN(share)));
    row(
      name,
      target.toFixed(2),
      ariOf(runs[0]).toFixed(3),
      range(runs.map(ariOf)),
      scores?.fowlkesMallows.toFixed(3),
      ...baselines,
      range(
        supports.map(({ coverage }) => coverage),
        (share) => percent(share, 0),
      ),
      percent(purity, 0),
    );
  }
}

function signed(value: number): string {
  return `${value < 0 ? '' : '+'}${value.toFixed(2)}`;
}
