import { group } from 'd3-array';
import { optionProbabilities } from '@/lib/analysis/ability/option-probabilities';
import { MAX_OPTIONS, NONE, rowsOf } from '@/lib/data/dataset';
import { bandOf, shows } from './bands';
import type { MisconceptionTrace } from './misconception-trace';
import type { Tracer } from './tracer';

/** With fewer answers from others, a question's shares are only the model's prior. */
const FEWEST_ANSWERS = 10;

export interface LikelyMistake {
  option: number;
  probability: number;
  /** The error behind it, as an index into the traces, where the student is listed for that error. */
  error?: number;
}

/** For each question that the student has not answered, the wrong option that they would most likely pick. Likeliest first. */
export function likelyMistakes(
  { data, abilities, responses }: Tracer,
  traces: readonly MisconceptionTrace[],
  student: number,
): LikelyMistake[] {
  const answered = new Set(
    rowsOf(data, student)
      .filter((row) => data.answer[row] >= 0)
      .map((row) => data.question[row]),
  );
  const offered = group(
    traces.flatMap((trace, error) => {
      if (trace.diagnostic.tentative) return [];
      const latest = trace.timeline(student).at(-1);
      const listed = latest && shows(bandOf(latest)) ? error : undefined;
      return trace.offers.map((offer, number) => ({ ...offer, number, trace, listed }));
    }),
    ({ question }) => question,
  );

  const probabilities = new Float64Array(MAX_OPTIONS);
  const mistakes = data.questions.flatMap(({ key, options }, q) => {
    const offers = offered.get(q) ?? [];
    const known =
      responses.answered(q) >= FEWEST_ANSWERS || offers.some(({ listed }) => listed !== undefined);
    if (key === NONE || options.length < 2 || answered.has(q) || !known) return [];
    optionProbabilities(data, abilities.model, q, abilities.of(student), probabilities);
    for (const { trace, number, positions } of offers) {
      const { holder, nonHolder } = trace.forecast(student, number);
      const wanted = nonHolder + trace.belief(student) * (holder - nonHolder);
      const present = positions.reduce((sum, position) => sum + probabilities[position], 0);
      options.forEach(
        (_, i) =>
          (probabilities[i] *= positions.includes(i) ? wanted / present : (1 - wanted) / (1 - present)),
      );
    }
    let position = key === 0 ? 1 : 0;
    for (let i = 1; i < options.length; i++)
      if (i !== key && probabilities[i] > probabilities[position]) position = i;
    const error = offers.find(
      ({ positions, listed }) => positions.includes(position) && listed !== undefined,
    )?.listed;
    return { option: data.optionStart[q] + position, probability: probabilities[position], error };
  });
  return mistakes.sort((a, b) => b.probability - a.probability);
}
