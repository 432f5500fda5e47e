/** Attentive knowledge tracing: a question attends to like ones before it, less the further back they lie. */
import { linear } from '@/lib/analysis/nn/layers';
import {
  add,
  concat,
  detach,
  exp,
  matmul,
  mul,
  relu,
  sign,
  softmax,
  sub,
  sumBeyond,
  transpose,
} from '@/lib/analysis/nn/ops';
import { neural } from './neural/train';

/** Attention costs the square of this. */
const STEPS = 128;
/** The heads' rates of decay start spread between this and a tenth of it. */
const FIRST_DECAY = 0.1;

export const akt = neural({
  paper: { dim: 64, hidden: 512 },
  steps: STEPS,
  build(modules) {
    const { parameters, plan, step, target } = modules;
    const heads = plan.paper ? 8 : 2;
    const size = Math.ceil(plan.hidden / heads);
    const embeddings = modules.embeddings();
    const n = transpose(modules.item(embeddings, step), 0); // [B, T, ...]
    const response = concat([n, transpose(modules.answer(), 0)]);

    // [B, T, T]: from the step of each row back to that of each column. Padding has position 0, and comes last.
    const position = transpose(step.position, 0);
    const lag = relu(sub(position, transpose(position)));
    const earlier = mul(sign(lag), transpose(transpose(step.present, 0)));
    const barred = mul(sub(earlier, 1), 1e4);

    const retrieved = Array.from({ length: heads }, (_, head) => {
      const [q, k] = [linear(parameters, n, size), linear(parameters, n, size)];
      const similarity = matmul(mul(q, size ** -0.5), transpose(k));
      // The steps between count for as much as they are like the present question.
      const distance = detach(mul(lag, sumBeyond(softmax(add(similarity, barred)))));
      const theta = exp(parameters.from(Float32Array.of(Math.log(FIRST_DECAY * 0.1 ** (head / heads))), [1]));
      const scores = mul(similarity, exp(mul(distance, mul(theta, -1))));
      // The first step has nothing to attend to, and retrieves zeros.
      const alpha = mul(softmax(add(scores, barred)), earlier);
      return matmul(alpha, linear(parameters, response, size)); // [B, T, size]
    });
    const h = relu(linear(parameters, modules.atTargets(transpose(concat(retrieved), 0)), plan.hidden));
    return { logits: modules.head([h, modules.item(embeddings, target)]) };
  },
});
