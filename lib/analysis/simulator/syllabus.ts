import { NONE, type Question } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import type { Random } from '@/lib/data/random';

/** What simulated students are asked, and the hidden numbers that decide how they answer. */
export interface Syllabus {
  items: SimulatedItem[];
  errors: PlantedError[];
  quizzes: SimulatedQuiz[];
  /** Whether every class takes the quizzes in this order, rather than a selection of its own. */
  fixedOrder: boolean;
}

export interface SimulatedItem {
  question: Question;
  subject: number;
  /** Per option: the nominal response model, in which its log-odds are `bias + slope * ability`. */
  bias: number[];
  slope: number[];
  /** Per option: the error that leads to it, or NONE. */
  error: number[];
  /** For a later question of a stem: the stem's first, and the option that follows from each of its options. */
  follows?: { item: number; option: number[] };
}

export interface PlantedError {
  name: string;
  /** The log-odds that a student of average ability starts with it. */
  prevalence: number;
  /** The extra probability that a holder picks one of its options. */
  strength: number;
  /** The probability of shedding it after each question that offers it. */
  shedding: number;
}

export interface SimulatedQuiz {
  items: number[];
  /** For a quiz that some classes were taught badly: per item, the wrong option that they drift to. */
  drift?: number[];
}

export function drawItem(
  question: Question,
  subject: number,
  error: number[],
  random: Random,
): SimulatedItem {
  const isKey = question.options.map((_, position) => position === question.key);
  return {
    question,
    subject,
    error,
    bias: isKey.map((key) => (key ? 1.8 + 0.7 * random.normal() : 0.6 * random.normal())),
    slope: isKey.map((key) => (key ? 0.7 + 0.8 * random.uniform() : 0.25 * random.normal())),
  };
}

export function drawError(name: string, random: Random): PlantedError {
  return {
    name,
    prevalence: -1.5 + 0.4 * random.normal(),
    strength: 0.35 + 0.3 * random.uniform(),
    shedding: 0.01 + 0.03 * random.uniform(),
  };
}

/** A label for every option that is tied to an error. */
export function trueLabels({ items, errors }: Syllabus): Label[] {
  return items
    .flatMap((item) => item.error)
    .flatMap((error, option) => (error === NONE ? [] : [{ option, misconception: errors[error].name }]));
}
