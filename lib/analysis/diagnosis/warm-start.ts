import { sum } from 'd3-array';
import { refittingQuestions } from '@/lib/analysis/ability/ability';
import type { AbilityModel } from '@/lib/data/analysis';
import type { Bkt, Fit } from '@/lib/data/fit';
import type { ByQuestion } from '@/lib/data/responses';
import type { Steps } from '@/lib/data/steps';

/** Parameters are kept until the responses that they were fitted to have changed by this share. */
const DRIFT = 0.1;

/** What a course can still use of an earlier fit, so that a new quiz need not wait for all of it to be fitted again. */
export class WarmStart {
  /** Per question: its number of responses at the earlier fit, and how many have come or gone since. */
  private readonly before: Float64Array;
  private readonly changed: Float64Array;
  private readonly subjects: Map<string, Bkt>;

  /** Undefined where the course has changed too much. */
  static of(responses: ByQuestion, fit?: Fit): WarmStart | undefined {
    const warmStart = fit && new WarmStart(responses, fit);
    return warmStart?.isSteady([...responses.data.questions.keys()]) ? warmStart : undefined;
  }

  private constructor(
    private readonly responses: ByQuestion,
    readonly fit: Fit,
  ) {
    const { data, chosen } = responses;
    this.before = new Float64Array(data.questions.length);
    this.changed = new Float64Array(data.questions.length);
    this.subjects = new Map(fit.subjects);
    data.questionOf.forEach((q, option) => {
      const then = this.isFitted(q) ? fit.chosen[fit.optionStart[q] + option - data.optionStart[q]] : 0;
      this.before[q] += then;
      this.changed[q] += Math.abs(chosen[option] - then);
    });
  }

  /** The stored model, with the questions that are new or much changed fitted again on its scale. */
  *ability(): Steps<AbilityModel> {
    const { data } = this.responses;
    const { optionStart, ability } = this.fit;
    const [bias, slope] = [ability.bias, ability.slope].map((stored) => {
      const values = new Float32Array(data.questionOf.length);
      data.questionOf.forEach((q, option) => {
        if (this.isFitted(q)) values[option] = stored[optionStart[q] + option - data.optionStart[q]];
      });
      return values;
    });
    const stale = [...data.questions.keys()].filter((q) => !this.isFitted(q) || !this.isSteady([q]));
    if (stale.length > 0)
      yield* refittingQuestions(data, { bias, slope }, stale, this.responses.studentsOf(stale));
    return { bias, slope };
  }

  error(errorKey: string, questions: number[]) {
    return this.isSteady(questions) ? this.fit.errors[errorKey] : undefined;
  }

  subject(name: string, questions: number[]) {
    return this.isSteady(questions) ? this.subjects.get(name) : undefined;
  }

  private isSteady(questions: number[]): boolean {
    const total = (values: Float64Array) => sum(questions, (q) => values[q]);
    return total(this.changed) <= DRIFT * total(this.before);
  }

  /** Whether the earlier fit had this question, with the same options and key. */
  private isFitted(q: number): boolean {
    const { optionStart, keys } = this.fit;
    const { options, key } = this.responses.data.questions[q];
    return q < keys.length && keys[q] === key && optionStart[q + 1] - optionStart[q] === options.length;
  }
}
