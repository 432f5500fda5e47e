import type { MethodPart } from '@/lib/analysis/discovery/method';
import { mean } from '@/lib/analysis/metrics/summaries';
import { simulate } from '@/lib/analysis/simulator/simulate';
import type { Question } from '@/lib/data/dataset';
import type { Courses } from './courses';
import { ariOf, overSeeds, run, supportOf } from './runs';
import { percent, range, table } from './table';
import { MEASURED_COURSES } from './targets';

const SEEDS = 3;

const ABLATIONS: Record<string, { without?: MethodPart[]; strip?: (question: Question) => Question }> = {
  nothing: {},
  network: { without: ['network'] },
  'co-selection': { without: ['co-selection'] },
  'latent classes': { without: ['latent-classes'] },
  'all responses': { without: ['network', 'co-selection', 'latent-classes'] },
  subjects: { strip: (question) => ({ ...question, subjects: [] }) },
  wording: {
    strip: (question) => ({
      ...question,
      text: undefined,
      options: question.options.map(({ name }) => ({ name })),
    }),
  },
};

export async function ablation(courses: Courses): Promise<void> {
  const row = table(`ARI without one source of evidence, mean of ${SEEDS} seeds`, [
    'Without',
    ...MEASURED_COURSES,
  ]);
  const loaded = MEASURED_COURSES.map(courses);
  for (const [name, { without, strip }] of Object.entries(ABLATIONS)) {
    const cells = [];
    for (const { data, labels } of loaded) {
      const course = { data: strip ? { ...data, questions: data.questions.map(strip) } : data, labels };
      cells.push(
        mean((await overSeeds(SEEDS, (seed) => run(course, { seed }, without))).map(ariOf)).toFixed(2),
      );
    }
    row(name, ...cells);
  }
}

export async function recovery(): Promise<void> {
  const row = table(`Recovery by number of students, ${SEEDS} simulated courses each`, [
    'Students',
    'ARI',
    'In supported clusters',
  ]);
  for (const students of [30, 60, 150, 300, 600, 1500, 5000]) {
    const results = await overSeeds(SEEDS, async (seed) => {
      const course = simulate({ seed: 200 + seed, students, questions: 60, subjects: 3 });
      const analysis = await run(course);
      return { ari: ariOf(analysis), ...supportOf(analysis, course.labels) };
    });
    row(
      students,
      range(
        results.map(({ ari }) => ari),
        (ari) => ari.toFixed(2),
      ),
      percent(mean(results.map(({ coverage }) => coverage)), 0),
    );
  }
}
