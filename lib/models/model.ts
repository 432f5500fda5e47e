import type { Parameters } from '@/lib/nn/parameters';
import type { Tensor } from '@/lib/nn/tensor';
import type { Batcher } from './batches';

export interface Schedule {
  learningRate: number;
  /** Students per batch. */
  lanes: number;
  /** With more students than fill this many batches, batches grow instead. */
  maxBatches?: number;
  maxEpochs: number;
  /** Epochs without a better validation loss before training stops. */
  patience: number;
}

export interface Network {
  /** [T, B, O] */
  logits: Tensor;
  /** [options, dim] one of its parameters. */
  optionEmbeddings: Tensor;
}

/** A neural model: how to build its graph, and how it is best trained. */
export interface Model {
  schedule: Schedule;
  build(batcher: Batcher, parameters: Parameters): Network;
}
