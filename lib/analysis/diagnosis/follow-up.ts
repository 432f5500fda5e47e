import { REPEAT_WEIGHT } from './chances';
import type { MisconceptionTrace } from './misconception-trace';

/** In nats per student of the group. A question that gives less information is not worth asking. */
const LEAST_GAIN = 0.001;

export interface FollowUpQuestion {
  question: number;
  /** The errors that it offers, as indices into the traces. */
  errors: number[];
  /** How many of the students have answered it before. */
  answeredBy: number;
}

/** Up to `size` questions of the bank, chosen greedily for the most information about these students' diagnoses. */
export function followUpQuiz(
  traces: readonly MisconceptionTrace[],
  students: readonly number[],
  size: number,
): FollowUpQuestion[] {
  // Per question: the share of each diagnosis's entropy that its answer is expected to remove.
  const candidates = new Map<
    number,
    { errors: number[]; answered: Set<number>; reductions: [diagnosis: number, share: number][] }
  >();
  const entropies: number[] = [];
  traces.forEach((trace, error) => {
    for (const { question } of trace.offers) {
      const candidate = candidates.get(question) ?? {
        errors: [],
        answered: new Set<number>(),
        reductions: [],
      };
      candidates.set(question, candidate);
      candidate.errors.push(error);
    }
    for (const student of students) {
      const belief = trace.belief(student);
      const diagnosis = entropies.push(entropy(belief)) - 1;
      const met = new Set(trace.chances.offer.subarray(...trace.span(student)));
      trace.offers.forEach(({ question }, offer) => {
        const { holder, nonHolder } = trace.forecast(student, offer);
        const mutualInformation =
          entropy(belief * holder + (1 - belief) * nonHolder) -
          belief * entropy(holder) -
          (1 - belief) * entropy(nonHolder);
        if (met.has(offer)) candidates.get(question)?.answered.add(student);
        candidates
          .get(question)
          ?.reductions.push([
            diagnosis,
            ((met.has(offer) ? REPEAT_WEIGHT : 1) * mutualInformation) / entropies[diagnosis],
          ]);
      });
    }
  });

  const quiz: FollowUpQuestion[] = [];
  while (quiz.length < size) {
    const gains = [...candidates].map(([question, candidate]) => ({
      question,
      ...candidate,
      gain: candidate.reductions.reduce((sum, [diagnosis, share]) => sum + share * entropies[diagnosis], 0),
    }));
    const best = gains.sort((a, b) => b.gain - a.gain).at(0);
    if (!best || best.gain <= LEAST_GAIN * students.length) break;
    for (const [diagnosis, share] of best.reductions) entropies[diagnosis] *= 1 - share;
    candidates.delete(best.question);
    quiz.push({ question: best.question, errors: best.errors, answeredBy: best.answered.size });
  }
  return quiz;
}

function entropy(probability: number): number {
  const p = Math.min(1 - 1e-9, Math.max(1e-9, probability));
  return -p * Math.log(p) - (1 - p) * Math.log(1 - p);
}
