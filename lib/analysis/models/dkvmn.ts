/** The dynamic key-value memory network: each question reads, erases and adds to the slots that its key matches. */
import { linear } from '@/lib/analysis/nn/layers';
import {
  add,
  concat,
  matmul,
  mul,
  sigmoid,
  softmax,
  sub,
  sum,
  tanh,
  unsqueeze,
  zeroState,
} from '@/lib/analysis/nn/ops';
import { scan } from '@/lib/analysis/nn/scan';
import { neural } from './neural/train';

/** The Option Tracing paper gives no number. */
const SLOTS = 10;

export const dkvmn = neural({
  paper: { dim: 64, hidden: 512 },
  footprint: 4 * SLOTS,
  build(modules) {
    const { parameters, plan, step, target } = modules;
    const embeddings = modules.embeddings();
    const item = modules.item(embeddings, step);
    const x = concat([item, modules.answer()]);

    const weights = softmax(linear(parameters, item, SLOTS)); // [T, B, slots]
    const erase = sigmoid(linear(parameters, x, plan.hidden)); // [T, B, hidden]
    const addition = tanh(linear(parameters, x, plan.hidden));
    const first = add(zeroState(x, SLOTS, plan.hidden), parameters.normal([SLOTS, plan.hidden], 0.1));
    const { outputs } = scan([first], [weights, erase, addition], ([memory], [w, e, a]) => {
      const read = sum(matmul(unsqueeze(w, 1), memory), [1]); // [B, hidden], before this step writes
      const change = sub(unsqueeze(a, 1), mul(memory, unsqueeze(e, 1))); // [B, slots, hidden]
      return { state: [add(memory, mul(unsqueeze(w, -1), change))], outputs: [read] };
    });
    return { logits: modules.head([modules.atTargets(outputs[0]), modules.item(embeddings, target)]) };
  },
});
