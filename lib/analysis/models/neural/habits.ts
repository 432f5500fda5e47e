/** How a student's other answers depart from what their ability predicts. */
import { AbilityPosterior } from '@/lib/analysis/ability/ability-posterior';
import type { AbilityModel } from '@/lib/data/analysis';
import { NONE, optionsOf, type Dataset } from '@/lib/data/dataset';
import { widthOf } from '@/lib/data/outcomes';
import { companionsOf, type Companion } from './companions';

const SPACING = 0.25;
const LEVELS = Float64Array.from({ length: 29 }, (_, i) => (i - 14) * SPACING);
/** Each habit is shrunk as if the student had given this many more answers just as expected. */
const SHRINKAGE = { overall: 100, sitting: 10 };
/** Scales habits to about the size of a logit, at which a network learns them soonest. */
const SCALE = 10;

/**
 * Per response, K + 2 numbers: the student's liking for each letter, their liking for popular options, and how
 * they did on the question's companions. All are judged at the ability that leaves the response out, so that its
 * own answer cannot show through them.
 */
export class Habits {
  readonly width: number;
  /** [option, K + 1] what choosing it adds to each liking. */
  private readonly values: Float32Array;
  /** [question, level, K + 1] the mean of that. */
  private readonly expected: Float32Array;
  private readonly chances: Float32Array;
  private readonly companions: Companion[][];

  constructor(outcomes: Dataset, model: AbilityModel, trained: Uint8Array) {
    const likings = (this.width = widthOf(outcomes) + 2) - 1;
    this.chances = new AbilityPosterior(outcomes, model, LEVELS).likelihoods();
    this.companions = companionsOf(outcomes, trained);
    this.values = new Float32Array(outcomes.questionOf.length * likings);
    this.expected = new Float32Array(outcomes.questions.length * LEVELS.length * likings);
    for (const q of outcomes.questions.keys()) {
      optionsOf(outcomes, q).forEach((option, letter) => {
        const values = this.values.subarray(option * likings, (option + 1) * likings);
        values[letter] = 1;
        values[likings - 1] = Math.log(this.chances[option * LEVELS.length + (LEVELS.length >> 1)]);
        LEVELS.forEach((_, level) => {
          const [at, chance] = [
            (q * LEVELS.length + level) * likings,
            this.chances[option * LEVELS.length + level],
          ];
          for (let i = 0; i < likings; i++) this.expected[at + i] += chance * values[i];
        });
      });
    }
  }

  /** [slots, width] */
  of(outcomes: Dataset, rows: Int32Array, abilities: Float32Array): Float32Array {
    const { historyStart, optionStart, question, answer } = outcomes;
    const { width, values, expected, chances, companions } = this;
    const [likings, levels] = [width - 1, LEVELS.length];
    const keys = Int32Array.from(outcomes.questions, ({ key }) => key);
    const habits = new Float32Array(rows.length * width);
    const surplus = new Float64Array(levels * likings);
    const latestRow = new Int32Array(keys.length).fill(NONE);
    const beyond = (row: number, level: number, i: number) =>
      values[(optionStart[question[row]] + answer[row]) * likings + i] -
      expected[(question[row] * levels + level) * likings + i];

    for (let student = 0, slot = 0; slot < rows.length; student++) {
      const [from, to] = [historyStart[student], historyStart[student + 1]];
      if (rows[slot] >= to) continue;
      let answered = 0;
      surplus.fill(0);
      for (let row = from; row < to; row++) {
        if (answer[row] < 0) continue;
        answered += 1;
        latestRow[question[row]] = row;
        for (let level = 0; level < levels; level++)
          for (let i = 0; i < likings; i++) surplus[level * likings + i] += beyond(row, level, i);
      }
      for (; slot < rows.length && rows[slot] < to; slot++) {
        const [row, own] = [rows[slot], Number(answer[rows[slot]] >= 0)];
        const level = Math.round((abilities[slot] - LEVELS[0]) / SPACING);
        for (let i = 0; i < likings; i++) {
          const others = surplus[level * likings + i] - (own && beyond(row, level, i));
          habits[slot * width + i] = (SCALE * others) / (answered - own + SHRINKAGE.overall);
        }
        let [excess, weight] = [0, SHRINKAGE.sitting];
        for (const companion of companions[question[row]]) {
          const q = companion.question;
          if (latestRow[q] < from || keys[q] === NONE) continue;
          const right = Number(answer[latestRow[q]] === keys[q]);
          excess += companion.weight * (right - chances[(optionStart[q] + keys[q]) * levels + level]);
          weight += companion.weight;
        }
        habits[slot * width + likings] = (SCALE * excess) / weight;
      }
    }
    return habits;
  }
}
