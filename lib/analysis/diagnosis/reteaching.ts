/** Did students choose an error less often after it was retaught than they would have anyway? */
import { sum } from 'd3-array';
import { timeOf } from '@/lib/data/dataset';
import type { DiagnosticOptions } from './diagnostic-options';
import { pickRates } from './misconception-model';
import type { MisconceptionTrace } from './misconception-trace';
import type { Tracer } from './tracer';

/** The fitted model is itself uncertain, by about this share of the picks that it puts down to the error. */
const MODEL_UNCERTAINTY = 0.12;
const FEWEST_CHANCES = 10;

export interface Counts {
  picked: number;
  chances: number;
}

export interface ReteachingEffect {
  /** Those of the group who have had a chance since. */
  students: number;
  before: Counts;
  after: Counts;
  /** The picks expected after, had nothing been done, with the range that 19 in 20 such groups would fall in. */
  expected: { picked: number; low: number; high: number };
  verdict: 'helped' | 'no clear change' | 'too little evidence';
}

/**
 * Students chosen for their past errors improve by chance alone, and some shed an error unaided. So each
 * is projected on from their own earlier answers, by a model that has not read the group's later ones.
 * The group must be chosen by what was known at `time`. A response without a time counts as earlier.
 */
export function reteachingEffect(
  tracer: Tracer,
  diagnostic: DiagnosticOptions,
  students: readonly number[],
  time: number,
  times = tracer.data.time,
): ReteachingEffect {
  const group = new Set(students);
  const isLater = (row: number) => timeOf({ time: times }, row) >= time;
  const model = tracer.fitModel(diagnostic, (student, row) => !(isLater(row) && group.has(student)));
  const untaught = tracer.trace(diagnostic, [...group], model);
  const { rows, picked } = untaught.chances;
  const [before, after] = [0, 1].map(() => ({ picked: 0, chances: 0 }));
  const total = { students: 0, mean: 0, variance: 0, dueToError: 0 };

  for (const student of group) {
    const [from, to] = untaught.span(student);
    const later: number[] = [];
    for (let at = from; at < to; at++) {
      if (isLater(rows[at])) later.push(at);
      const side = isLater(rows[at]) ? after : before;
      side.picked += picked[at];
      side.chances++;
    }
    if (later.length === 0) continue;
    const { mean, variance, dueToError } = project(untaught, student, later);
    total.students++;
    total.mean += mean;
    total.variance += variance;
    total.dueToError += dueToError;
  }

  const margin = 1.96 * Math.sqrt(total.variance + (MODEL_UNCERTAINTY * total.dueToError) ** 2);
  const expected = {
    picked: total.mean,
    low: Math.max(0, total.mean - margin),
    high: Math.min(after.chances, total.mean + margin),
  };
  // If even a full cure would stay within the range, no effect could have been detected.
  const detectable = after.chances >= FEWEST_CHANCES && total.dueToError > margin;
  const helped = after.chances >= FEWEST_CHANCES && after.picked < expected.low;
  return {
    students: total.students,
    before,
    after,
    expected,
    verdict: helped ? 'helped' : detectable ? 'no clear change' : 'too little evidence',
  };
}

/**
 * The mean and variance of one student's number of picks, averaged over the points at which they might shed the
 * error.
 */
function project(trace: MisconceptionTrace, student: number, later: number[]) {
  const { model, chances, abilities } = trace;
  const belief = trace.belief(student, later[0]);
  const rates = later.map((at) =>
    pickRates(model, chances.offer[at], chances.expectedOdds[at], abilities.of(student)),
  );
  const without = sum(rates, ({ nonHolder }) => nonHolder);
  let mean = without;
  let variance = sum(rates, ({ nonHolder }) => nonHolder * (1 - nonHolder));
  let [first, second] = [(1 - belief) * mean, (1 - belief) * (variance + mean ** 2)];
  rates.forEach(({ holder, nonHolder }, i) => {
    mean += holder - nonHolder;
    variance += holder * (1 - holder) - nonHolder * (1 - nonHolder);
    const heldThisLong = belief * (1 - model.sheds) ** i * (i < rates.length - 1 ? model.sheds : 1);
    first += heldThisLong * mean;
    second += heldThisLong * (variance + mean ** 2);
  });
  return { mean: first, variance: second - first ** 2, dueToError: first - without };
}
