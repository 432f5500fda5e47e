import { isWrong } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Expectation } from './expectation';

/** Giving the same answer to the same question again may be memory rather than a fresh choice. */
export const REPEAT_WEIGHT = 0.25;

/** A question that offers an error, and the positions of the options that show it. */
export interface Offer {
  question: number;
  positions: number[];
  /**
   * The most that ability alone may explain: between an even share of the wrong answers and all of them.
   * Where every question offers one error, its holders would otherwise pass for merely weak.
   */
  ceiling: number;
}

/** The responses that could have shown an error, student by student in time order. */
export interface Chances {
  /** Per student who had any, with the total at the end of `start`. */
  students: Int32Array;
  start: Int32Array;
  ability: Float32Array;
  /** Per chance: its response, which of the offers, whether it was picked, and the odds of that by ability alone. */
  rows: Int32Array;
  offer: Int32Array;
  picked: Uint8Array;
  expectedOdds: Float32Array;
  /** Per chance: 1, or less where it only repeats an earlier answer. */
  weight: Float32Array;
}

/** An option that is, or has become, the key offers nothing. */
export function offersOf({ data }: Expectation, options: readonly number[]): Offer[] {
  const wrong = new Set(options.filter((option) => isWrong(data, option)));
  return [...groupBy(wrong, (option) => data.questionOf[option])].map(([question, own]) => ({
    question,
    positions: own.map((option) => option - data.optionStart[question]),
    ceiling: Math.min(0.999, Math.sqrt(own.length / (data.questions[question].options.length - 1))),
  }));
}

/** Blanks and absences are no chances. */
export function chancesOf(
  expectation: Expectation,
  offers: Offer[],
  counted: (row: number) => boolean = () => true,
): Chances {
  const { data, student, probability, stride } = expectation;
  const rows = Int32Array.from(
    offers.flatMap(({ question }) => [...expectation.rows.of(question).filter(counted)]),
  ).sort();
  const numbers = new Map(offers.map(({ question }, number) => [question, number]));
  const offer = rows.map((row) => numbers.get(data.question[row]) ?? 0);
  const picked = new Uint8Array(rows.length);
  const [expectedOdds, weight] = [new Float32Array(rows.length), new Float32Array(rows.length)];
  const previousRow = new Int32Array(offers.length).fill(-1);
  const start: number[] = [];
  rows.forEach((row, i) => {
    if (i === 0 || student[row] !== student[rows[i - 1]]) start.push(i);
    const { positions } = offers[offer[i]];
    const previous = previousRow[offer[i]];
    const repeat = previous >= data.historyStart[student[row]] && data.answer[previous] === data.answer[row];
    picked[i] = Number(positions.includes(data.answer[row]));
    expectedOdds[i] = oddsOfAny(offers[offer[i]], probability, row * stride);
    weight[i] = repeat ? REPEAT_WEIGHT : 1;
    previousRow[offer[i]] = row;
  });
  const students = Int32Array.from(start, (i) => student[rows[i]]);
  const ability = Float32Array.from(students, (s) => expectation.ability[s]);
  return {
    students,
    start: Int32Array.from([...start, rows.length]),
    ability,
    rows,
    offer,
    picked,
    expectedOdds,
    weight,
  };
}

/** The odds that one of the positions is chosen, from probabilities that begin at `first`. */
export function oddsOfAny(
  { positions, ceiling }: Offer,
  probabilities: ArrayLike<number>,
  first = 0,
): number {
  const expected = Math.min(
    ceiling,
    positions.reduce((sum, position) => sum + probabilities[first + position], 0),
  );
  return expected / (1 - expected);
}
