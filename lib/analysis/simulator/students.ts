import { NONE } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { Learner, type Holding } from './learner';
import { drawClass, type SchoolClass } from './school-class';
import type { SimulationSettings } from './settings';
import type { Syllabus } from './syllabus';

/** The share of answers that a copier or a straight-liner gives for themselves. */
const OWN_ANSWERS = 0.05;

export type Conduct = 'honest' | 'copier' | 'straight-liner';

export interface SimulatedStudent {
  id: string;
  /** Empty where there are no classes. */
  class: string;
  ability: number;
  conduct: Conduct;
  responses: { question: number; answer: number; time: number }[];
  /** By error, after the last response. */
  holdings: Map<number, Holding>;
}

/** One student after another, so that a course of any size needs the memory of one. */
export function* drawStudents(
  syllabus: Syllabus,
  settings: SimulationSettings,
  random: Random,
): Generator<SimulatedStudent> {
  const classSize = Math.max(settings.classSize, 1);
  for (let first = 0; first < settings.students; first += classSize) {
    const schoolClass = drawClass(syllabus, settings, random);
    const className = settings.classSize > 0 ? `C${first / classSize + 1}` : '';
    // Students are numbered by seat: neighbouring copiers all copy the last student who did not copy.
    let source: SimulatedStudent | undefined;
    for (let s = first; s < Math.min(first + classSize, settings.students); s++) {
      const learner = new Learner(syllabus, schoolClass, settings, random);
      const responses = sitQuizzes(learner, schoolClass, syllabus, settings.absences, random);
      const { ability, holdings } = learner;
      const student: SimulatedStudent = {
        id: `S${s + 1}`,
        class: className,
        ability,
        conduct: 'honest',
        responses,
        holdings,
      };
      if (source && random.uniform() < settings.copiers) copy(student, source, random);
      else if (random.uniform() < settings.straightLiners) straightLine(student, random);
      else source = student;
      yield student;
    }
  }
}

function sitQuizzes(
  learner: Learner,
  { lessons }: SchoolClass,
  { items }: Syllabus,
  absences: number,
  random: Random,
) {
  const responses: SimulatedStudent['responses'] = [];
  // Nobody misses everything: a student without responses would not be in the files.
  const surelyPresent = random.below(lessons.length);
  lessons.forEach((lesson, l) => {
    if (l !== surelyPresent && random.uniform() < absences) return;
    const start = responses.length;
    let { time } = lesson;
    lesson.items.forEach((question, i) => {
      const { follows } = items[question];
      const carried = follows?.option[responses[start + lesson.items.indexOf(follows.item)].answer];
      time += (20 + random.below(80)) * 1000;
      responses.push({ question, answer: learner.answer(items[question], lesson.drift?.[i], carried), time });
    });
  });
  return responses;
}

function copy(student: SimulatedStudent, source: SimulatedStudent, random: Random) {
  student.conduct = 'copier';
  const sheet = new Map(source.responses.map(({ question, answer }) => [question, answer]));
  overwrite(student, (question) => sheet.get(question) ?? NONE, random);
}

function straightLine(student: SimulatedStudent, random: Random) {
  student.conduct = 'straight-liner';
  const letter = random.below(4);
  overwrite(student, () => letter, random);
}

function overwrite({ responses }: SimulatedStudent, answerTo: (question: number) => number, random: Random) {
  for (const response of responses) {
    const answer = answerTo(response.question);
    if (answer !== NONE && random.uniform() >= OWN_ANSWERS) response.answer = answer;
  }
}
