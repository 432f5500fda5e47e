import { group } from 'd3-array';
import type { Abilities } from '@/lib/analysis/ability/abilities';
import { isWrong, MAX_OPTIONS, type Bank } from '@/lib/data/dataset';
import { studentAt } from '@/lib/data/responses';

/** Giving the same answer to the same question again may be memory rather than a fresh choice. */
export const REPEAT_WEIGHT = 0.25;

/** A question that has options which show the error, and their positions. */
export interface Offer {
  question: number;
  positions: number[];
  /**
   * Caps the probability of picking them by ability alone, at the square root of their share of the wrong options.
   * Where every question offers one error, the students who hold it would otherwise look merely weak.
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

/** In the order of the bank. An option that is, or has become, the key offers nothing. */
export function offersOf(bank: Bank, options: readonly number[]): Offer[] {
  const wrong = new Set(options.filter((option) => isWrong(bank, option)).sort((a, b) => a - b));
  return [...group(wrong, (option) => bank.questionOf[option])].map(([question, own]) => ({
    question,
    positions: own.map((option) => option - bank.optionStart[question]),
    ceiling: Math.min(0.999, Math.sqrt(own.length / (bank.questions[question].options.length - 1))),
  }));
}

/** `rows` are responses to the offers' questions, in rising order. */
export function chancesOf(abilities: Abilities, offers: Offer[], rows: Int32Array): Chances {
  const { data } = abilities;
  const { historyStart, question, answer } = data;
  const numbers = new Map(offers.map(({ question }, number) => [question, number]));
  const [offer, picked] = [new Int32Array(rows.length), new Uint8Array(rows.length)];
  const [expectedOdds, weight] = [new Float32Array(rows.length), new Float32Array(rows.length)];
  const previousRow = new Int32Array(offers.length).fill(-1);
  const probabilities = new Float64Array(MAX_OPTIONS);
  const [students, start]: number[][] = [[], []];
  for (let i = 0, student = -1; i < rows.length; i++) {
    const row = rows[i];
    if (row >= historyStart[student + 1]) {
      students.push((student = studentAt(data, row)));
      start.push(i);
    }
    offer[i] = numbers.get(question[row]) ?? 0;
    const previous = previousRow[offer[i]];
    const repeat = previous >= historyStart[student] && answer[previous] === answer[row];
    abilities.predict(student, row, probabilities);
    picked[i] = Number(offers[offer[i]].positions.includes(answer[row]));
    expectedOdds[i] = oddsOfAny(offers[offer[i]], probabilities);
    weight[i] = repeat ? REPEAT_WEIGHT : 1;
    previousRow[offer[i]] = row;
  }
  start.push(rows.length);
  return {
    students: new Int32Array(students),
    start: new Int32Array(start),
    ability: new Float32Array(students.map((student) => abilities.of(student))),
    rows,
    offer,
    picked,
    expectedOdds,
    weight,
  };
}

/** The odds that one of the positions is chosen, from each position's probability. */
export function oddsOfAny({ positions, ceiling }: Offer, probabilities: Float64Array): number {
  let sum = 0;
  for (const position of positions) sum += probabilities[position];
  const expected = Math.min(ceiling, sum);
  return expected / (1 - expected);
}
