import { simulate, type SimulationSettings } from '@/lib/analysis/simulator/simulate';
import type { Courses, LabelledCourse } from './courses';
import { overSeeds, run } from './runs';
import { table } from './table';

const RUNS = 20;
const WITHOUT_ERRORS = {
  errorsPerSubject: 0,
  students: 600,
  questions: 60,
  responsesPerStudent: 50,
  subjects: 3,
};
const ILLUSIONS: Record<string, Partial<SimulationSettings>> = {
  'ability alone': {},
  'uneven teaching, personal strengths, a hard subject': {
    unevenTeaching: 0.7,
    subjectStrengths: 0.7,
    hardSubjects: 1,
  },
  'badly taught quizzes': { badlyTaughtQuizzes: 2 },
  'copiers, straight-liners, favourite letters': { copiers: 0.2, straightLiners: 0.1, favouriteLetters: 0.2 },
  'shared stems': { sharedStems: 0.5 },
};

export async function falseAlarms(courses: Courses): Promise<void> {
  const row = table('Courses without errors', ['Data', `Runs with a supported cluster, of ${RUNS}`]);
  const alarms = async (courseOf: (seed: number) => LabelledCourse) =>
    (await overSeeds(RUNS, (seed) => run(courseOf(seed), { seed }))).filter(
      ({ report }) => report.clusters.supported > 0,
    ).length;
  for (const name of ['planted/null', 'planted/taught']) {
    const course = courses(name);
    row(name, await alarms(() => course));
  }
  for (const [name, settings] of Object.entries(ILLUSIONS)) {
    row(
      `Simulated: ${name}`,
      await alarms((seed) => simulate({ ...WITHOUT_ERRORS, ...settings, seed: 100 + seed })),
    );
  }
}
