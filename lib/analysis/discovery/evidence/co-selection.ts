/** Residual co-selection: do the students who chose one option choose another more than their ability predicts? */
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import type { EvidenceSource } from './source';

/** Responses further apart than this in a history are not compared, which keeps the work linear. */
const WINDOW = 250;
/** Equally likely hypotheses for the share of one option's choosers whom a shared misconception leads to the other. */
const STRENGTHS = [0.02, 0.08, 0.2, 0.4];
/** An option is a candidate when it is picked this many standard errors more often than expected. */
const CANDIDATE_Z = 2.5;

export const coSelection: EvidenceSource = {
  reads: 'responses',
  prepare({ baseline }) {
    const counts = new CoSelectionCounts(baseline);
    return (option) => {
      counts.countFor(option);
      return { candidates: counts.candidates(), logBayesFactor: (other) => counts.logBayesFactor(other) };
    };
  },
};

/**
 * Counts what else the choosers of one option chose, from first answers. It searches the whole bank, where
 * `coSelectionMatrix` counts the pairs of a few given options.
 */
class CoSelectionCounts {
  /** The questions that any of them answered. */
  private readonly questions: number[] = [];
  /** Per question: how many of them answered it. */
  private readonly answered: Int32Array;
  /** Per option: how many of them chose it, and how many ability predicts. */
  private readonly observed: Int32Array;
  private readonly expected: Float64Array;

  constructor(private readonly baseline: AbilityBaseline) {
    this.answered = new Int32Array(baseline.data.questions.length);
    this.observed = new Int32Array(baseline.data.questionOf.length);
    this.expected = new Float64Array(baseline.data.questionOf.length);
  }

  countFor(option: number): void {
    const { data, firstAnswers, isFirst, student, probability, stride } = this.baseline;
    const { historyStart, optionStart, question, answer } = data;
    const { answered, observed, expected, questions } = this;
    for (const q of questions.splice(0)) {
      answered[q] = 0;
      for (let o = optionStart[q]; o < optionStart[q + 1]; o++) observed[o] = expected[o] = 0;
    }
    const own = data.questionOf[option];
    for (const row of firstAnswers.of(own)) {
      if (answer[row] !== option - optionStart[own]) continue;
      const to = Math.min(historyStart[student[row] + 1], row + WINDOW);
      for (let other = Math.max(historyStart[student[row]], row - WINDOW); other < to; other++) {
        const q = question[other];
        if (q === own || !isFirst[other]) continue;
        if (answered[q]++ === 0) questions.push(q);
        const first = optionStart[q];
        observed[first + answer[other]]++;
        for (let i = optionStart[q + 1] - first - 1; i >= 0; i--)
          expected[first + i] += probability[other * stride + i];
      }
    }
  }

  /** The log Bayes factor for `other` sharing an error with the counted option, against its being unrelated. */
  logBayesFactor(other: number): number {
    const answered = this.answered[this.baseline.data.questionOf[other]];
    if (answered === 0) return 0;
    const [picks, odds] = [this.observed[other], answered / this.expected[other] - 1];
    let [best, total] = [-Infinity, 0];
    for (const strength of STRENGTHS) {
      const logRatio = picks * Math.log(1 + strength * odds) + (answered - picks) * Math.log(1 - strength);
      total = logRatio > best ? total * Math.exp(best - logRatio) + 1 : total + Math.exp(logRatio - best);
      best = Math.max(best, logRatio);
    }
    return best + Math.log(total / STRENGTHS.length);
  }

  /** The options picked well beyond expectation, which is much cheaper to find than each Bayes factor. */
  candidates(): number[] {
    const { observed, expected } = this;
    const { optionStart } = this.baseline.data;
    const options = [];
    for (const q of this.questions) {
      for (let o = optionStart[q]; o < optionStart[q + 1]; o++) {
        if (observed[o] - expected[o] >= CANDIDATE_Z * Math.sqrt(expected[o] + 1)) options.push(o);
      }
    }
    return options;
  }
}
