import { NONE, type Question } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import type { SimulationSettings } from './settings';
import { drawError, drawItem, type SimulatedItem, type SimulatedQuiz, type Syllabus } from './syllabus';

const LETTERS = ['A', 'B', 'C', 'D'];
const QUIZ_SIZE = 10;
/** The share of wrong options that some error leads to. */
const TIED = 0.7;
const HARDNESS = 2;

const STEMS = [
  (a: number, b: number) => `A tank holds ${a * b} litres of water and drains at ${b} litres a minute.`,
  (a: number, b: number) =>
    `A rectangular garden is ${a} metres long and ${b} metres wide, with a path around it.`,
  (a: number, b: number) =>
    `A bag contains ${a} red counters and ${b} blue counters, and two are taken at random.`,
  (a: number, b: number) => `A cyclist leaves home at noon and rides ${a} kilometres in ${b * 10} minutes.`,
];
const PARTS = [
  'Work out the first value.',
  'Use it to find the next.',
  'Hence give the total.',
  'What remains?',
];

/** A bank with errors planted at random, dealt into quizzes. */
export function drawSyllabus(settings: SimulationSettings, random: Random): Syllabus {
  const { questions, errorsPerSubject } = settings;
  const subjects = Math.min(settings.subjects, questions);
  const errors = Array.from({ length: subjects * errorsPerSubject }, (_, e) =>
    drawError(`error ${Math.floor(e / errorsPerSubject) + 1}.${(e % errorsPerSubject) + 1}`, random),
  );
  const items: SimulatedItem[] = [];
  const quizzes: SimulatedQuiz[] = [];
  // A stem has three questions on average, so fewer draws start one than the share of questions in one.
  const startsStem = settings.sharedStems / (3 - 2 * settings.sharedStems);

  for (let group = 0; items.length < questions; group++) {
    const size = Math.min(random.uniform() < startsStem ? 2 + random.below(3) : 1, questions - items.length);
    const members = Array.from({ length: size }, (_, i) => items.length + i);
    const subject = Math.floor(group / settings.subjectRun) % subjects;
    for (const index of members) items.push(drawQuestion(index, subject, settings, random));
    if (size > 1) shareStem(items, members, random);
    const last = quizzes.at(-1);
    if (last && last.items.length < QUIZ_SIZE) last.items.push(...members);
    else quizzes.push({ items: members });
  }
  for (const quiz of random.shuffled(quizzes).slice(0, settings.badlyTaughtQuizzes)) {
    quiz.drift = quiz.items.map((index) => shuffledWrong(items[index].question, random)[0]);
  }
  return { items, errors, quizzes, fixedOrder: false };
}

function drawQuestion(
  index: number,
  subject: number,
  settings: SimulationSettings,
  random: Random,
): SimulatedItem {
  const question: Question = {
    id: `Q${index + 1}`,
    options: LETTERS.map((name) => ({ name })),
    key: random.below(LETTERS.length),
    subjects: [`topic ${subject + 1}`],
  };
  const { errorsPerSubject } = settings;
  const error = LETTERS.map(() => NONE);
  const tied = shuffledWrong(question, random).filter(() => random.uniform() < TIED);
  for (let placed = 0; tied.length > 0 && placed < errorsPerSubject; placed++) {
    let chosen;
    do chosen = subject * errorsPerSubject + random.below(errorsPerSubject);
    while (error.includes(chosen));
    for (const position of tied.splice(0, random.uniform() < settings.twoOptionErrors ? 2 : 1))
      error[position] = chosen;
  }
  const item = drawItem(question, subject, error, random);
  if (subject < settings.hardSubjects) item.bias[question.key] -= HARDNESS;
  return item;
}

/** A right first answer leads to right later ones, and each wrong one to a wrong option of its own. */
function shareStem(items: SimulatedItem[], members: number[], random: Random) {
  const opening = STEMS[random.below(STEMS.length)](10 + random.below(90), 2 + random.below(8));
  const first = items[members[0]].question;
  members.forEach((index, part) => {
    const { question } = items[index];
    question.text = `${opening} ${PARTS[part]}`;
    if (part === 0) return;
    const option = shuffledWrong(question, random).toSpliced(first.key, 0, question.key);
    items[index].follows = { item: members[0], option };
  });
}

function shuffledWrong({ options, key }: Question, random: Random): number[] {
  return random.shuffled([...options.keys()].filter((position) => position !== key));
}
