import type { Tensor } from '@/lib/analysis/nn/tensor';
import type { Modules } from './modules';
import type { NetworkSize } from './plan';

/** What defines one network. */
export interface Network extends NetworkSize {
  /** Whether it reads `target.habits`, which take time to work out. */
  readsHabits?: boolean;
  /** The [N, K] logits that are added to those of the warm start. */
  build(modules: Modules): { logits: Tensor; optionEmbeddings?: Tensor };
}
