/** The parts that section 4 of the Option Tracing paper gives all of its networks. */
import { linear } from '@/lib/analysis/nn/layers';
import {
  add,
  concat,
  gather,
  mul,
  relu,
  scatterAdd,
  select,
  split,
  width,
  zerosLike,
} from '@/lib/analysis/nn/ops';
import type { Parameters } from '@/lib/analysis/nn/parameters';
import { sizes, type Tensor } from '@/lib/analysis/nn/tensor';
import type { Dataset } from '@/lib/data/dataset';
import { seenIn } from '@/lib/data/outcomes';
import { questionsBySubject } from '@/lib/data/subjects';
import type { Columns } from './columns';
import type { BatchPlan } from './plan';

/** The precision of each embedding's prior. A question's is high, since the warm start has fitted most of its effect. */
const PRECISION = { question: 200, subject: 1 };

/** A bank's embeddings, a row per question: its own, and that of its subjects. */
export interface Embeddings {
  question: Tensor;
  subjects: Tensor;
}

/**
 * The paper embeds an option's letter and a response's correctness, then multiplies by a matrix. Here they enter
 * that matrix one-hot, which can express the same functions with a fifth less work.
 */
export class Modules {
  readonly step: Columns['step'];
  readonly target: Columns['target'];
  readonly seen: ReturnType<typeof seenIn>;
  /** The links between questions and subjects, as two lists of rows. */
  readonly tags: { question: Tensor; subject: Tensor; bySubject: number[][] };

  constructor(
    /** The training answers. */
    readonly outcomes: Dataset,
    readonly plan: BatchPlan,
    readonly parameters: Parameters,
    { step, target }: Columns,
  ) {
    [this.step, this.target, this.seen] = [step, target, seenIn(outcomes)];
    const bySubject = [...questionsBySubject(outcomes).values()];
    const subject = sizes(bySubject.flatMap((questions, subject) => questions.map(() => subject)));
    this.tags = { question: sizes(bySubject.flat()), subject, bySubject };
  }

  /** A row per question, subject or student. One without training answers stays zero, which stands for the average. */
  table(used: Uint8Array, { size = this.plan.dim, precision = 0 } = {}): Tensor {
    const deviation = this.plan.paper ? 1 : 0.1;
    return this.parameters.normal([used.length, size], deviation, { used, decay: this.decay(precision) });
  }

  /** The weight decay of a normal prior with this precision. The paper has none. */
  decay(precision: number): number {
    return this.plan.paper ? 0 : precision / this.plan.trainingResponses;
  }

  questionTable(): Tensor {
    return this.table(this.seen.questions, { precision: PRECISION.question });
  }

  subjectTable(): Tensor {
    const isSeen = (questions: number[]) => Number(questions.some((q) => this.seen.questions[q]));
    return this.table(Uint8Array.from(this.tags.bySubject, isSeen), { precision: PRECISION.subject });
  }

  /** E_q, and E_s summed over each question's subjects. */
  embeddings(): Embeddings {
    const [question, { tags }] = [this.questionTable(), this];
    const subjects = scatterAdd(
      zerosLike(question),
      tags.question,
      gather(this.subjectTable(), tags.subject),
    );
    return { question, subjects };
  }

  /** E_q ⊕ E_s ⊕ E_o(c), per step or per target. */
  item({ question, subjects }: Embeddings, of: { question: Tensor; key: Tensor }): Tensor {
    return concat([gather(concat([question, subjects]), of.question), of.key]);
  }

  /** [T, B, ...] E_o(y) ⊕ E_r(r), zero where the answer is hidden. */
  answer(): Tensor {
    const { chosen, mark, surprise } = this.step;
    return concat(this.plan.paper ? [chosen, mark] : [chosen, mark, surprise]);
  }

  /** From [T, B, n] to the [N, n] of the responses to predict. */
  atTargets(perStep: Tensor): Tensor {
    return select(perStep, this.target.cell);
  }

  /** The feed-forward network f, from [N, ...] features to [N, size]. With a warm start it begins near zero. */
  feedForward(features: Tensor[], size: number): Tensor {
    const { parameters, plan, target } = this;
    // The warm start's probabilities are left out: they fit the training answers too well to be trusted.
    const x = concat(plan.paper ? features : [...features, target.ability]);
    return linear(parameters, relu(linear(parameters, x, plan.hidden)), size, {
      gain: plan.paper ? 1 : 0.03,
    });
  }

  /** [N, K] logits: one per letter, and one more for whichever is right. */
  head(features: Tensor[]): Tensor {
    const { right } = this.target;
    if (this.plan.paper) return this.feedForward(features, width(right));
    const [letters, correct] = split(this.feedForward(features, width(right) + 1), [width(right), 1]);
    return add(letters, mul(right, correct));
  }
}
