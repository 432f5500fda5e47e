/** What every model implements, including the baselines. */
import type { EpochLoss, Training } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { HeldOut } from '@/lib/data/folds';
import type { Random } from '@/lib/data/random';
import type { NetworkSettings } from '@/lib/data/research/evaluation';
import type { Setup, Task } from '@/lib/data/research/models';

export type Model = (exercise: Exercise) => TrainedModel | Promise<TrainedModel>;

/** All that a model is given to learn from. No test answer is in it. */
export interface Exercise {
  task: Task;
  setup: Setup;
  training: Dataset;
  /** Only for deciding when to stop. */
  validation: HeldOut;
  settings: NetworkSettings;
  random: Random;
  /** `fraction` is a share of the longest time that training could take. */
  onProgress?: (fraction: number, losses: EpochLoss[]) => void;
}

/**
 * For each of the rising `rows`, the probability of each of `outcomesOf(context, task)`, padded with zeros to
 * `widthOf` them. It never reads a row's own answer, nor in the KT setup a later one.
 */
export type Predict = (context: Dataset, rows: Int32Array) => Float32Array | Promise<Float32Array>;

export interface TrainedModel {
  predict: Predict;
  /** In whole sentences. */
  warnings?: string[];
  network?: {
    training: Training;
    /** Of all the course's responses, whether trained on or not, as the PyTorch baseline counts them. */
    responsesPerSecond: number;
    /** The simple model that it started from. */
    start?: Predict;
    /** One row per option. */
    optionEmbeddings?: Float32Array[];
  };
}
