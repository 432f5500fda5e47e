/** Neural collaborative filtering: z = f(E_q ⊕ E_u ⊕ E_s). A student is one fixed vector. */
import { gather } from '@/lib/analysis/nn/ops';
import { neural } from './neural/train';

const STUDENT_PRECISION = 30;

export const ncf = neural({
  paper: { dim: 32, hidden: 256 },
  build(modules) {
    const { plan, seen, target } = modules;
    const students = modules.table(seen.students, {
      size: plan.paper ? plan.hidden : plan.dim,
      precision: STUDENT_PRECISION,
    });
    const item = modules.item(modules.embeddings(), target); // [N, 2 dim + O]
    return { logits: modules.head([item, gather(students, target.student)]) };
  },
});
