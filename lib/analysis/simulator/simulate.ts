import { bankOf, NONE, type Bank, type Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { Random } from '@/lib/data/random';
import { drawSyllabus } from './draw-syllabus';
import type { Holding } from './learner';
import { completeSettings, type SimulationSettings } from './settings';
import { drawStudents, type Conduct, type SimulatedStudent } from './students';
import { trueLabels, type Syllabus } from './syllabus';

export type { SimulationSettings };

/** A simulated course before its students are drawn. */
export interface Simulation {
  settings: SimulationSettings;
  bank: Bank;
  /** Every option that is tied to an error. */
  labels: Label[];
  /** The errors' names, by number. */
  errors: string[];
  /** It can be iterated only once. */
  students: Iterable<SimulatedStudent>;
}

export interface Truth {
  /** The rows of truth.csv: a student's state after their last response, for each error that they were offered. */
  holdings: ({ student: number; misconception: string } & Holding)[];
  /** Per student. */
  ability: number[];
  conduct: Conduct[];
}

export function simulate(settings: Partial<SimulationSettings> = {}): {
  data: Dataset;
  labels: Label[];
  truth: Truth;
} {
  return collect(startSimulation(settings));
}

export function startSimulation(
  given: Partial<SimulationSettings>,
  syllabusOf: (settings: SimulationSettings, random: Random) => Syllabus = drawSyllabus,
): Simulation {
  const settings = completeSettings(given);
  const random = new Random(settings.seed);
  const syllabus = syllabusOf(settings, random.fork());
  return {
    settings,
    bank: bankOf(syllabus.items.map((item) => item.question)),
    labels: trueLabels(syllabus),
    errors: syllabus.errors.map((error) => error.name),
    students: drawStudents(syllabus, settings, random.fork()),
  };
}

/** Draws all the students into memory. */
export function collect({ settings, bank, labels, errors, students }: Simulation) {
  const most = settings.students * settings.responsesPerStudent;
  const [question, answer, time] = [new Int32Array(most), new Int8Array(most), new Float64Array(most)];
  const historyStart = new Int32Array(settings.students + 1);
  const classOf = new Int32Array(settings.students);
  const ids: string[] = [];
  const classes: string[] = [];
  const truth: Truth = { holdings: [], ability: [], conduct: [] };

  let size = 0;
  for (const student of students) {
    const s = ids.push(student.id) - 1;
    if (student.class && student.class !== classes.at(-1)) classes.push(student.class);
    classOf[s] = student.class ? classes.length - 1 : NONE;
    for (const response of student.responses) {
      question[size] = response.question;
      answer[size] = response.answer;
      time[size++] = response.time;
    }
    historyStart[s + 1] = size;
    truth.ability.push(student.ability);
    truth.conduct.push(student.conduct);
    for (const [error, { holds, opportunities }] of student.holdings) {
      truth.holdings.push({ student: s, misconception: errors[error], holds, opportunities });
    }
  }
  const columns = {
    question: question.subarray(0, size),
    answer: answer.subarray(0, size),
    time: time.subarray(0, size),
  };
  const data: Dataset = { ...bank, students: ids, classes, classOf, historyStart, ...columns };
  return { data, labels, truth };
}
