/** Deep knowledge tracing: h' = LSTM(h, x), and z = f(h ⊕ E_q ⊕ E_o(c) ⊕ E_s). */
import { lstm } from '@/lib/analysis/nn/layers';
import { concat } from '@/lib/analysis/nn/ops';
import { neural } from './neural/train';

export const dkt = neural({
  paper: { dim: 64, hidden: 512 },
  build(modules) {
    const { parameters, plan, step, target } = modules;
    const embeddings = modules.embeddings();
    const x = concat([modules.item(embeddings, step), modules.answer()]); // [T, B, ...]
    const h = lstm(parameters, x, step.present, plan.hidden); // [T, B, hidden]
    return { logits: modules.head([modules.atTargets(h), modules.item(embeddings, target)]) };
  },
});
