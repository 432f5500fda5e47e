import type { ExplainedSuggestion } from '@/lib/data/analysis';
import type { Guidance } from '@/lib/data/guidance';
import type { Steps } from '@/lib/data/steps';
import type { Learned, Suggester } from './suggestions';

const MOST_SHOWN = 3;
const LEAST_PROBABILITY = 0.01;
/** The weights are refitted once the number of decisions has changed by this share. */
const DRIFT = 0.15;

/** Suggestions for someone who is labelling. Every label counts at once, but the weights are refitted only now and then. */
export class Adviser {
  private fitted?: { learned: Learned; decisions: number };

  /** `later` runs a refit in the background. The old weights are used until it ends. */
  constructor(
    private readonly suggester: Suggester,
    private readonly later: (refit: Steps) => unknown,
  ) {}

  *advising(guidance: Guidance): Steps<(option: number) => ExplainedSuggestion[]> {
    const decisions = guidance.labels.length + guidance.rejections.length + guidance.unnameable.length;
    const fitted = (this.fitted ??= { learned: yield* this.suggester.learning(guidance), decisions });
    if (Math.abs(decisions - fitted.decisions) > DRIFT * fitted.decisions) {
      fitted.decisions = decisions;
      this.later(this.refitting(fitted, guidance));
    }
    const explain = this.suggester.explain(guidance, fitted.learned);
    return (option) =>
      explain(option, MOST_SHOWN).filter(({ probability }) => probability >= LEAST_PROBABILITY);
  }

  private *refitting(fitted: { learned: Learned }, guidance: Guidance): Steps {
    fitted.learned = yield* this.suggester.learning(guidance);
  }
}
