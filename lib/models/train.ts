import type { EpochLoss, Training } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { logShares } from '@/lib/inference/ability';
import { adam } from '@/lib/nn/adam';
import { add, div, logSoftmax, mul, sub, sum } from '@/lib/nn/ops';
import { Parameters } from '@/lib/nn/parameters';
import { compile, engineName } from '@/lib/nn/program';
import type { Tensor } from '@/lib/nn/tensor';
import { Batcher, type Batch } from './batches';
import type { Model } from './model';

const VALIDATION_SHARE = 0.15;
/** On large data an epoch is a fresh sample of this many responses, so that stopping is still judged often. */
const EPOCH_RESPONSES = 1_000_000;
/** A smaller gain in log-loss is not worth waiting for. */
const MIN_GAIN = 1e-4;

export interface Trained extends Training {
  /** One row per option, from the best epoch. */
  embeddings: Float32Array[];
}

/** Trains on most responses, and stops early by the loss on the rest, which the model never reads. */
export async function train(
  model: Model,
  data: Dataset,
  random: Random,
  /** `fraction` is of the longest that training could take. */
  onProgress: (fraction: number, losses: EpochLoss[]) => void = () => undefined,
): Promise<Trained> {
  const { learningRate, lanes, maxBatches = Infinity, maxEpochs, patience } = model.schedule;
  const heldOut = Uint8Array.from(data.answer, () => Number(random.uniform() < VALIDATION_SHARE));
  const isTraining = (row: number) => heldOut[row] === 0;
  const batcher = new Batcher(data, isTraining, logShares(data, isTraining));
  const parameters = new Parameters(random);
  const { logits, optionEmbeddings } = model.build(batcher, parameters);
  const loss = meanLogLoss(logits, batcher.batch);
  const optimiser = await adam(loss, batcher.inputs, parameters.all, learningRate);
  const evaluator = await compile([...batcher.inputs, ...parameters.all.map(({ tensor }) => tensor)], [loss]);

  const sample = () => {
    const share = Math.min(1, EPOCH_RESPONSES / data.answer.length);
    const students = random.shuffled(data.students.keys()).slice(0, Math.ceil(share * data.students.length));
    return batcher.groups(students, Math.max(lanes, Math.ceil(students.length / maxBatches)));
  };
  const validationGroups = sample();
  const losses: EpochLoss[] = [];
  let best = { epoch: 0, validation: Infinity, values: parameters.valuesOf(optionEmbeddings) };
  try {
    for (let epoch = 1; epoch <= maxEpochs && epoch <= best.epoch + patience; epoch++) {
      const [training, validation] = [new WeightedMean(), new WeightedMean()];
      const groups = random.shuffled(sample());
      for (const [done, group] of groups.entries()) {
        const { feeds, targets } = batcher.feeds(group, isTraining);
        training.add(await optimiser.step(feeds), targets);
        onProgress((epoch - 1 + done / groups.length) / maxEpochs, losses);
      }
      const weights = parameters.all.map(({ tensor, values }) => ({ shape: tensor.shape, values }));
      for (const group of validationGroups) {
        const { feeds, targets } = batcher.feeds(group, (row) => !isTraining(row));
        const [[value]] = await evaluator.run([...feeds, ...weights]);
        validation.add(value, targets);
      }
      if (!Number.isFinite(validation.mean)) throw new Error(`Training diverged in epoch ${epoch}`);
      losses.push({ epoch, training: training.mean, validation: validation.mean });
      onProgress(epoch / maxEpochs, losses);
      if (validation.mean < best.validation - MIN_GAIN) {
        best = { epoch, validation: validation.mean, values: parameters.valuesOf(optionEmbeddings) };
      }
    }
  } finally {
    await Promise.all([optimiser.release(), evaluator.release()]);
  }
  const [count, dim] = optionEmbeddings.shape;
  const embeddings = Array.from({ length: count }, (_, option) =>
    best.values.subarray(option * dim, (option + 1) * dim),
  );
  return { engine: await engineName(), losses, bestEpoch: best.epoch, embeddings };
}

/** Over the batch's targets; 0 where it has none. */
function meanLogLoss(logits: Tensor, { offered, target }: Batch): Tensor {
  const withoutPadding = add(logits, mul(sub(offered, 1), 1e4));
  return div(sum(mul(logSoftmax(withoutPadding), target)), sub(-1e-6, sum(target)));
}

class WeightedMean {
  private total = 0;
  private weight = 0;

  add(value: number, weight: number): void {
    this.total += value * weight;
    this.weight += weight;
  }

  get mean(): number {
    return this.total / Math.max(1, this.weight);
  }
}
