import type { AbilityModel, Diagnosis } from '@/lib/data/analysis';
import { isWrong, type Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { fitAbility } from './ability';
import { fitErrorModel, holding, type Chances } from './error-model';
import { Expectation } from './expectation';

/** One question can be misread, so it never makes an error likely, however telling its option. */
const ONE_QUESTION_CEILING = 0.6;
/** Giving the same answer to the same question again may be memory rather than a fresh choice. */
const REPEAT_WEIGHT = 0.25;
/** More chances than this no longer change an error's few parameters. */
const FITTED_CHANCES = 40_000;

export interface Tracer {
  /** For the error that these options show: each student who had a chance to choose one. */
  diagnose(options: readonly number[]): Diagnosis[];
  /** The rows behind a diagnosis, oldest first. */
  chances(student: number, options: readonly number[]): number[];
}

/** Reads every response once. Without an ability model that covers the bank, it fits one. */
export function createTracer(data: Dataset, stored?: AbilityModel): Tracer {
  const expectation = new Expectation(
    data,
    stored?.bias.length === data.questionOf.length ? stored : fitAbility(data),
  );
  const byQuestion = (options: readonly number[]) =>
    groupBy(new Set(options.filter((option) => isWrong(data, option))), (option) => data.questionOf[option]);

  return {
    diagnose(options) {
      const offers = byQuestion(options);
      const rows = Int32Array.from([...offers.keys()].flatMap((q) => [...expectation.rows.of(q)])).sort();
      const every = Math.ceil(rows.length / FITTED_CHANCES);
      const chances = chancesAt(rows, offers, expectation);
      const sample =
        every > 1
          ? chancesAt(
              rows.filter((row) => expectation.student[row] % every === 0),
              offers,
              expectation,
            )
          : chances;
      const model = fitErrorModel(sample, offers.size);
      const held = holding(model, chances);
      return Array.from(chances.ability, (_, i) => {
        const [from, to] = [chances.start[i], chances.start[i + 1]];
        const pickedOn: number[] = [];
        for (let at = from; at < to; at++) if (chances.picked[at]) pickedOn.push(chances.question[at]);
        const ceiling = pickedOn.some((q) => q !== pickedOn[0]) ? 1 : ONE_QUESTION_CEILING;
        return {
          student: expectation.student[rows[from]],
          probability: Math.min(ceiling, held[to - 1] * (1 - model.sheds)),
          picked: pickedOn.length,
          chances: to - from,
        };
      });
    },

    chances(student, options) {
      const offers = byQuestion(options);
      const first = data.historyStart[student];
      const history = Array.from({ length: data.historyStart[student + 1] - first }, (_, i) => first + i);
      return history.filter((row) => data.answer[row] >= 0 && offers.has(data.question[row]));
    },
  };
}

function chancesAt(rows: Int32Array, offers: Map<number, number[]>, expectation: Expectation): Chances {
  const { data, student, probability, stride } = expectation;
  const numbers = new Map([...offers.keys()].map((q, number) => [q, number]));
  const positions = [...offers].map(([q, options]) => options.map((option) => option - data.optionStart[q]));
  const question = rows.map((row) => numbers.get(data.question[row]) ?? 0);
  const [picked, expectedOdds, weight] = [
    new Uint8Array(rows.length),
    new Float32Array(rows.length),
    new Float32Array(rows.length),
  ];
  const previousRow = new Int32Array(offers.size).fill(-1);
  const start: number[] = [];
  rows.forEach((row, i) => {
    if (i === 0 || student[row] !== student[rows[i - 1]]) start.push(i);
    const expected = Math.min(
      0.999,
      positions[question[i]].reduce((sum, position) => sum + probability[row * stride + position], 0),
    );
    const previous = previousRow[question[i]];
    picked[i] = Number(positions[question[i]].includes(data.answer[row]));
    expectedOdds[i] = expected / (1 - expected);
    weight[i] =
      previous >= data.historyStart[student[row]] && data.answer[previous] === data.answer[row]
        ? REPEAT_WEIGHT
        : 1;
    previousRow[question[i]] = row;
  });
  const ability = Float32Array.from(start, (i) => expectation.ability[student[rows[i]]]);
  return { start: Int32Array.from([...start, rows.length]), ability, question, picked, expectedOdds, weight };
}
