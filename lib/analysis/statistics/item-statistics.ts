/** How one question behaves. Students are ranked by their other answers, so a wrong key cannot hide itself. */
import { greatest, sum } from 'd3-array';
import { MARKED_RIGHT, MARKED_WRONG, NONE, type Dataset } from '@/lib/data/dataset';
import type { ByQuestion } from '@/lib/data/responses';
import type { Steps } from '@/lib/data/steps';

const MOST_LEVELS = 5;
const FEWEST_PER_LEVEL = 8;
/** With fewer answers nothing is flagged, and no discrimination given. */
const FEWEST_ANSWERS = 20;
/** The z-score of discrimination at which another option is called the probable key, if the key has none. */
const RIVAL_KEY = 3;
const RARELY_PICKED = { share: 0.01, answers: 40 };
/** A smaller variance of scores is only rounding error. */
const LEAST_VARIANCE = 1e-12;

export interface ItemStatistics {
  /** Students who chose an option. Each one's first answer counts. In data that holds correctness only, answers. */
  answers: number;
  /** Per position. `discrimination` is the correlation of choosing it with doing well on other questions. */
  options: { picked: number; share: number; discrimination?: number }[];
  /** The share who answered wrongly, and the key's discrimination. Absent without a key or enough answers. */
  difficulty?: number;
  discrimination?: number;
  /** The position that behaves as the key should, where the key does not. */
  probableKey?: number;
  /** Positions that next to nobody picks. */
  unused: number[];
}

/** A group of students of like ability, with each position's share. */
export interface Level {
  students: number;
  shares: number[];
}

export interface Items {
  /** Per question. */
  statistics: ItemStatistics[];
  /** Equal groups of students from weakest to strongest. Empty with too few. */
  levelsOf(question: number): Level[];
}

/** Reads every response twice. */
export function* describingItems(responses: ByQuestion): Steps<Items> {
  const { data } = responses;
  const scores = new Scores(data);
  for (const student of data.students.keys()) {
    scores.count(student);
    yield;
  }
  // Per option, its choosers and the sum of their scores. Per question, the sum of the scores' squares.
  const [picked, sums] = [new Int32Array(data.questionOf.length), new Float64Array(data.questionOf.length)];
  const squares = new Float64Array(data.questions.length);
  const add = (q: number, position: number, score: number) => {
    picked[data.optionStart[q] + position]++;
    sums[data.optionStart[q] + position] += score;
    squares[q] += score * score;
  };
  for (const student of data.students.keys()) {
    scores.forEachAnswer(student, add);
    yield;
  }

  const statistics: ItemStatistics[] = [];
  for (const [q, { options, key }] of data.questions.entries()) {
    const own = (values: Int32Array | Float64Array) => [
      ...values.subarray(data.optionStart[q], data.optionStart[q + 1]),
    ];
    const marksOnly = options.length === 0 && scores.marked[q] > 0;
    statistics.push({
      ...describe(own(picked), own(sums), squares[q], key),
      ...(marksOnly && { answers: scores.marked[q], difficulty: 1 - scores.right[q] / scores.marked[q] }),
    });
    yield;
  }

  function levelsOf(question: number): Level[] {
    const { options } = statistics[question];
    if (options.at(0)?.discrimination === undefined) return [];
    const answers: { position: number; score: number }[] = [];
    for (const student of responses.studentsOf([question]))
      scores.forEachAnswer(
        student,
        (q, position, score) => q === question && answers.push({ position, score }),
      );
    answers.sort((a, b) => a.score - b.score);
    const count = Math.min(MOST_LEVELS, Math.floor(answers.length / FEWEST_PER_LEVEL));
    return Array.from({ length: count }, (_, level) => {
      const group = answers.slice((level * answers.length) / count, ((level + 1) * answers.length) / count);
      const shares = options.map(
        (_, i) => group.filter(({ position }) => position === i).length / group.length,
      );
      return { students: group.length, shares };
    });
  }
  return { statistics, levelsOf };
}

/**
 * Scores a student by their correctness less each question's average, so that students who met different questions
 * can be compared.
 */
class Scores {
  /** Per question. */
  readonly marked: Int32Array;
  readonly right: Int32Array;
  private readonly keys: Int32Array;
  /** Per question, of the student at hand. */
  private readonly surplus: Float64Array;
  private readonly counted: Int32Array;
  private readonly unvisited: Uint8Array;

  constructor(private readonly data: Dataset) {
    const { length } = data.questions;
    [this.marked, this.right, this.counted] = [0, 1, 2].map(() => new Int32Array(length));
    this.keys = Int32Array.from(data.questions, ({ key }) => key);
    this.surplus = new Float64Array(length);
    this.unvisited = new Uint8Array(length);
  }

  /** Adds a student's answers to each question's totals. Call it for every student before scoring any. */
  count(student: number): void {
    const { historyStart, question } = this.data;
    for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
      const mark = this.markOf(row);
      if (mark === NONE) continue;
      this.marked[question[row]]++;
      this.right[question[row]] += mark;
    }
  }

  /** Their first answer to each question, with their score on all other questions. */
  forEachAnswer(
    student: number,
    visit: (question: number, position: number, score: number) => unknown,
  ): void {
    const { historyStart, question, answer } = this.data;
    const { surplus, counted, unvisited, marked, right } = this;
    const [start, end] = [historyStart[student], historyStart[student + 1]];
    let [total, count] = [0, 0];
    for (let row = start; row < end; row++) {
      const q = question[row];
      const mark = this.markOf(row);
      unvisited[q] = 1;
      if (mark === NONE) continue;
      total += mark - right[q] / marked[q];
      surplus[q] += mark - right[q] / marked[q];
      count++;
      counted[q]++;
    }
    for (let row = start; row < end; row++) {
      const q = question[row];
      if (answer[row] < 0 || !unvisited[q]) continue;
      unvisited[q] = 0;
      // Shrunk, so that one or two other answers put nobody at an extreme.
      visit(q, answer[row], count > counted[q] ? (total - surplus[q]) / (count - counted[q] + 3) : 0);
    }
    for (let row = start; row < end; row++) surplus[question[row]] = counted[question[row]] = 0;
  }

  /** A faster `correctnessOf`, which gives NONE where that gives undefined. */
  private markOf(row: number): number {
    const answer = this.data.answer[row];
    if (answer < 0) return answer === MARKED_RIGHT ? 1 : answer === MARKED_WRONG ? 0 : NONE;
    const key = this.keys[this.data.question[row]];
    return key === NONE ? NONE : Number(answer === key);
  }
}

function describe(picks: number[], sums: number[], squares: number, key: number): ItemStatistics {
  const answers = sum(picks);
  const mean = sum(sums) / answers;
  const variance = squares / answers - mean ** 2;
  const ranked = answers >= FEWEST_ANSWERS && variance > LEAST_VARIANCE;
  const options = picks.map((picked, position) => {
    const share = picked / Math.max(1, answers);
    const spread = Math.sqrt(share * (1 - share) * variance);
    const correlation = spread > 0 ? (sums[position] - picked * mean) / answers / spread : 0;
    return { picked, share, discrimination: ranked ? correlation : undefined };
  });

  const positions = [...picks.keys()];
  const strength = (position: number) =>
    Math.atanh(options[position].discrimination ?? 0) * Math.sqrt(answers - 3);
  const rival = greatest(positions, strength) ?? 0;
  const keyed = key !== NONE && answers > 0;
  return {
    answers,
    options,
    difficulty: keyed ? 1 - options[key].share : undefined,
    discrimination: keyed ? options[key].discrimination : undefined,
    probableKey: keyed && ranked && strength(key) <= 0 && strength(rival) > RIVAL_KEY ? rival : undefined,
    unused:
      answers < RARELY_PICKED.answers
        ? []
        : positions.filter((position) => position !== key && options[position].share < RARELY_PICKED.share),
  };
}
