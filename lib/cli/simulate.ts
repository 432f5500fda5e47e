import { givenLabels, startDemo } from '@/lib/analysis/simulator/demo/course';
import { simulateWorld, type World } from '@/lib/analysis/simulator/poster-worlds';
import { startSimulation, type Simulation, type SimulationSettings } from '@/lib/analysis/simulator/simulate';
import { InputError } from '@/lib/data/input-error';
import { provenanceOf } from '@/lib/data/research/provenance';
import { csvLine, toCsv } from '@/lib/formats/tables/csv';
import { timestampOf } from '@/lib/formats/tables/dates';
import { count } from '@/lib/formats/wording';
import { labelsCsv, questionsCsv, responsesCsv } from '@/lib/formats/writers/write';
import { OutputFolder } from './files';
import { ProgressLine } from './terminal';

export interface SimulateOptions extends Partial<SimulationSettings> {
  out: string;
  demo?: boolean;
  world?: World;
}

const COURSE_FILES = ['responses.csv', 'questions.csv', 'labels.csv'] as const;
const FILES = [...COURSE_FILES, 'truth.csv', 'all-labels.csv'] as const;
type Folder = OutputFolder<(typeof FILES)[number]>;

export function simulateToFiles({ out, demo, world, ...settings }: SimulateOptions) {
  const simulation = world ? simulateWorld(world, settings) : demo ? startDemo() : startSimulation(settings);
  const folder = new OutputFolder(out, FILES);
  const real = COURSE_FILES.find((name) => folder.has(name) && !folder.has('truth.csv'));
  if (real)
    throw new InputError(`${out} holds a ${real} that is not from a simulation. Choose another folder.`);
  const { responses, students, questions } =
    'data' in simulation ? writeWorld(simulation, folder) : writeCourse(simulation, folder, demo);
  folder.finish();
  const size = `${count(students, 'student')} to ${count(questions, 'question')}`;
  console.error(`Wrote ${count(responses, 'simulated response')} of ${size} in ${out}.`);
}

function writeWorld({ data, truth }: ReturnType<typeof simulateWorld>, folder: Folder) {
  folder.append('responses.csv', responsesCsv(data));
  const rows = truth.map(({ subject, parameters }) => [subject, ...Object.values(parameters)]);
  folder.append('truth.csv', toCsv(['subject', ...Object.keys(truth[0].parameters)], rows));
  // An earlier simulation's files would otherwise stay, and describe another course.
  if (folder.has('questions.csv')) folder.append('questions.csv', questionsCsv(data));
  for (const name of ['labels.csv', 'all-labels.csv'] as const)
    if (folder.has(name)) folder.append(name, labelsCsv(data, []));
  return provenanceOf(data).data;
}

function writeCourse(simulation: Simulation, folder: Folder, demo = false) {
  const { bank, labels } = simulation;
  folder.append('questions.csv', questionsCsv(bank));
  folder.append('labels.csv', labelsCsv(bank, demo ? givenLabels(labels) : labels));
  // An earlier demo's file would otherwise stay, and describe another course.
  if (demo || folder.has('all-labels.csv')) folder.append('all-labels.csv', labelsCsv(bank, labels));
  const responses = writeStudents(simulation, folder);
  return { responses, students: simulation.settings.students, questions: bank.questions.length };
}

function writeStudents({ settings, bank, errors, students }: Simulation, folder: Folder): number {
  const width = settings.classSize > 0 ? 5 : 4;
  folder.append(
    'responses.csv',
    csvLine(['student', 'question', 'option', 'timestamp', 'class'].slice(0, width)),
  );
  folder.append('truth.csv', csvLine(['student', 'misconception', 'holds', 'opportunities']));
  const progress = new ProgressLine();
  const written = { students: 0, responses: 0 };
  for (const student of students) {
    // The simulator's own ids need no quoting, and checking 100 million rows for it would double the time.
    const ending = student.class ? `,${student.class}\n` : '\n';
    let rows = '';
    for (const { question, answer, time } of student.responses) {
      const { id, options } = bank.questions[question];
      rows += `${student.id},${id},${options[answer].name},${timestampOf(time)}${ending}`;
    }
    folder.append('responses.csv', rows);
    for (const [error, { holds, opportunities }] of [...student.holdings].sort(([a], [b]) => a - b)) {
      folder.append('truth.csv', csvLine([student.id, errors[error], +holds, opportunities]));
    }
    written.responses += student.responses.length;
    if (++written.students % 1000 === 0) progress.show('Simulating', written.students / settings.students);
  }
  progress.clear();
  return written.responses;
}
