/**
 * PO-BiDKT with an embedding per question-option pair: z = f(h) · E_qo, section 5.1 of the Option Tracing paper.
 * Beyond the paper, a copy path recalls what else the student chose, and their habits get terms of their own.
 * That leaves the embeddings to learn which options go together.
 */
import {
  add,
  concat,
  div,
  gather,
  mul,
  softmax,
  split,
  sqrt,
  sub,
  sum,
  unsqueeze,
  width,
} from '@/lib/analysis/nn/ops';
import type { Tensor } from '@/lib/analysis/nn/tensor';
import type { Modules } from './neural/modules';
import { neural } from './neural/train';
import { bothStates, PAPER_SIZES } from './po-bidkt';

const PAIR_PRECISION = 70;
/**
 * The copy path is a sum, divided by the square root of its number of terms so that the scale is 1 at about this
 * many answers.
 */
const USUAL_ANSWERS = 30;

export const poBidktPairs = neural({
  paper: PAPER_SIZES,
  steps: 1024,
  readsHabits: true,
  build(modules) {
    const { parameters, plan, step, target, seen, outcomes } = modules;
    const used = Uint8Array.from(outcomes.questionOf, (q) => seen.questions[q]);
    const optionEmbeddings = parameters.normal(
      [used.length, plan.dim],
      plan.paper ? plan.dim ** -0.5 : 0.03,
      {
        used,
        decay: modules.decay(PAIR_PRECISION),
      },
    );
    const E = gather(optionEmbeddings, step.pairs); // [T, B, K, dim]
    const offered = gather(optionEmbeddings, target.pairs); // [N, K, dim]

    const { question, subjects } = modules.embeddings();
    const h = bothStates(
      modules,
      concat([
        gather(concat([question, subjects]), step.question),
        weighted(E, step.right),
        weighted(E, step.outcome),
        plan.paper ? step.mark : modules.answer(),
      ]),
    );
    if (plan.paper) return { optionEmbeddings, logits: dot(offered, modules.feedForward(h, plan.dim)) };

    const terms = habitTerms(modules);
    const sizes = [plan.dim, ...terms.map(() => 1)];
    const f = modules.feedForward([...h, target.habits, target.right], plan.dim + terms.length);
    const [state, ...weights] = split(f, sizes);
    const answers = others(sum(step.outcome, [-1], { keep: true })); // [T, B, 1]
    const copied = div(others(weighted(E, step.surprise)), sqrt(add(div(answers, USUAL_ANSWERS), 0.2)));
    const fromPairs = dot(offered, add(state, modules.atTargets(copied)));
    return {
      optionEmbeddings,
      logits: terms.map((term, i) => mul(term, weights[i])).reduce((a, b) => add(a, b), fromPairs),
    };
  },
});

/** [N, K] each: the ways in which a student may depart from the simple model. The network says how far. */
function habitTerms({ target: { habits, start, right } }: Modules): Tensor[] {
  const [letters, popular, sitting] = split(habits, [width(right), 1, 1]);
  const likely = softmax(start);
  return [letters, mul(popular, likely), mul(sitting, right), right, likely];
}

/** For each step, the sum over the student's other steps: a response never sees itself. */
function others(x: Tensor): Tensor {
  return sub(sum(x, [0], { keep: true }), x);
}

/** [..., n, dim] weighted by [..., n], giving [..., dim]. */
function weighted(rows: Tensor, weights: Tensor): Tensor {
  return sum(mul(rows, unsqueeze(weights, -1)), [-2]);
}

/** [..., n, dim] against [..., dim], giving [..., n]. */
function dot(rows: Tensor, vector: Tensor): Tensor {
  return sum(mul(rows, unsqueeze(vector, -2)), [-1]);
}
