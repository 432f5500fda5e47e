/**
 * Which wrong option students chose, given that they were wrong. Being wrong at all is left out, and with
 * it whatever merely makes a subject hard for a student or a class.
 */
import { group } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { NONE } from '@/lib/data/dataset';

/** Smaller classes have too few classmates to compare with, and are pooled. */
const SMALLEST_CLASS = 5;

/** One wrong answer to a question in which a cluster has options. */
export interface WrongAnswer {
  row: number;
  student: number;
  question: number;
  /** The positions of the cluster's options in the question, as bits. */
  letters: number;
  /** 1 if one of them was picked and else 0, less what ability and the classmates' answers predict. */
  residual: number;
  /** The standard deviation of that. */
  deviation: number;
}

export class WrongAnswers {
  /** Per student: their class, or NONE for the pool. */
  readonly classOf: Int32Array;

  constructor(readonly baseline: AbilityBaseline) {
    const { classOf, classes } = baseline.data;
    const sizes = new Int32Array(classes.length);
    for (const group of classOf) if (group !== NONE) sizes[group]++;
    this.classOf = classOf.map((group) => (group !== NONE && sizes[group] >= SMALLEST_CLASS ? group : NONE));
  }

  /** The wrong first answers to the questions of these options. */
  to(options: readonly number[]): WrongAnswer[] {
    const { questionOf, optionStart } = this.baseline.data;
    return [...group(options, (option) => questionOf[option])].flatMap(([question, own]) =>
      this.toQuestion(
        question,
        own.map((option) => option - optionStart[question]),
      ),
    );
  }

  /**
   * Each answer is centred on those of the classmates before it. That removes what a class was taught and,
   * unlike the class's mean, leaves classmates' residuals uncorrelated (Helmert contrasts).
   */
  private toQuestion(question: number, positions: number[]): WrongAnswer[] {
    const { data, firstAnswers, student, probability, stride } = this.baseline;
    const { key, options } = data.questions[question];
    if (positions.length >= options.length - 1) return [];
    const letters = positions.reduce((bits, position) => bits | (1 << position), 0);
    const earlier = new Map<number, { count: number; sum: number }>();
    const answers: WrongAnswer[] = [];
    for (const row of firstAnswers.of(question)) {
      if (data.answer[row] === key) continue;
      let [own, wrong] = [0, 0];
      for (let position = 0; position < options.length; position++) {
        if (position !== key) wrong += probability[row * stride + position];
        if ((letters >> position) & 1) own += probability[row * stride + position];
      }
      const expected = own / wrong;
      const raw = ((letters >> data.answer[row]) & 1) - expected;
      const { count, sum } = earlier.get(this.classOf[student[row]]) ?? { count: 0, sum: 0 };
      earlier.set(this.classOf[student[row]], { count: count + 1, sum: sum + raw });
      if (count === 0) continue;
      const residual = (raw - sum / count) * Math.sqrt(count / (count + 1));
      answers.push({
        row,
        student: student[row],
        question,
        letters,
        residual,
        deviation: Math.sqrt(expected * (1 - expected)),
      });
    }
    return answers;
  }
}
