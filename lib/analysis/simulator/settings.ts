import { InputError } from '@/lib/data/input-error';

export const MAX_RESPONSES = 100_000_000;

const whole = (usual: number, min: number, max: number, about: string) => ({
  usual,
  min,
  max,
  about,
  whole: true,
});
const amount = (usual: number, max: number, about: string) => ({ usual, min: 0, max, about, whole: false });

/** Every setting with its default and range. The command line's options are made from this. */
export const SETTINGS = {
  seed: whole(1, 0, 2 ** 32 - 1, 'the same seed gives the same course'),
  students: whole(1000, 1, MAX_RESPONSES, 'students'),
  questions: whole(120, 1, 200_000, 'questions, of four options each'),
  responsesPerStudent: whole(80, 1, 100_000, 'responses per student; questions repeat once all are answered'),
  subjects: whole(4, 1, 10_000, 'subjects'),
  subjectRun: whole(1, 1, 200_000, 'questions in a row that share a subject; 10 gives each quiz one'),
  errorsPerSubject: whole(6, 0, 1000, 'planted errors in each subject; 0 for none'),
  classSize: whole(28, 0, 100_000, 'students in a class; 0 for no classes'),
  twoOptionErrors: amount(0.15, 1, 'share of the errors in a question that have two options there'),
  absences: amount(0, 0.9, 'share of quizzes that a student misses'),

  // These settings make patterns that look like errors but are not.
  unevenTeaching: amount(0, 5, "standard deviation of a class's ability by subject; try 0.7"),
  subjectStrengths: amount(0, 5, "standard deviation of a student's ability by subject; try 0.7"),
  hardSubjects: whole(0, 0, 10_000, 'subjects that are hard for everyone'),
  badlyTaughtQuizzes: whole(
    0,
    0,
    20_000,
    'quizzes on which a third of the classes drift to the same wrong options',
  ),
  copiers: amount(0, 0.8, "share of students who copy a classmate's sheets"),
  straightLiners: amount(0, 1, 'share of students who mark one letter throughout'),
  favouriteLetters: amount(0, 1, 'share of students who fall back on one letter when unsure'),
  sharedStems: amount(0, 1, 'share of questions in groups of 2 to 4 whose answers follow from the first'),
};

export type SimulationSettings = Record<keyof typeof SETTINGS, number>;

export function completeSettings(given: Partial<SimulationSettings>): SimulationSettings {
  const entries = Object.entries(SETTINGS).map(([name, { usual, min, max, whole }]) => {
    const value = given[name as keyof SimulationSettings] ?? usual;
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return [name, value];
    const range = `from ${min} to ${max.toLocaleString('en')}`;
    throw new InputError(`${optionName(name)} must be a ${whole ? 'whole ' : ''}number ${range}.`);
  });
  const settings = Object.fromEntries(entries) as SimulationSettings;
  if (given.responsesPerStudent === undefined) {
    settings.responsesPerStudent = Math.min(settings.responsesPerStudent, settings.questions);
  }
  const responses = settings.students * settings.responsesPerStudent;
  if (responses > MAX_RESPONSES) {
    const [asked, most] = [responses, MAX_RESPONSES].map((n) => n.toLocaleString('en'));
    throw new InputError(
      `That would be ${asked} responses, and ${most} is the most. Ask for fewer students or responses.`,
    );
  }
  return settings;
}

export function optionName(setting: string): string {
  return `--${setting.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
