/** Partially observed bidirectional DKT: equations 1 and 2 of the Option Tracing paper. */
import { lstm } from '@/lib/analysis/nn/layers';
import { concat } from '@/lib/analysis/nn/ops';
import type { Tensor } from '@/lib/analysis/nn/tensor';
import type { Embeddings, Modules } from './neural/modules';
import { neural } from './neural/train';

export const PAPER_SIZES = { dim: 32, hidden: 256 };

export const poBidkt = neural({
  paper: PAPER_SIZES,
  build: (modules) => predictFrom(modules, modules.embeddings()),
});

export function predictFrom(modules: Modules, embeddings: Embeddings) {
  const x = concat([modules.item(embeddings, modules.step), modules.answer()]); // [T, B, ...]
  return { logits: modules.head([...bothStates(modules, x), modules.item(embeddings, modules.target)]) };
}

/** [N, hidden] twice: the state from the steps before each target, and from those after it. */
export function bothStates(modules: Modules, x: Tensor): Tensor[] {
  const { parameters, step, plan } = modules;
  return [false, true].map((reverse) =>
    modules.atTargets(lstm(parameters, x, step.present, plan.hidden, { reverse })),
  );
}
