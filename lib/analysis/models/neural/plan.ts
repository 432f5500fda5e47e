import type { NetworkSettings } from '@/lib/data/research/evaluation';
import type { Device } from '@/lib/data/research/models';
import type { Limits } from './batches';

/** What planning needs to know of a network. */
export interface NetworkSize {
  /** The paper's sizes. */
  paper: { dim: number; hidden: number };
  /** The most steps that it reads at once. */
  steps?: number;
  /** Roughly how many numbers training keeps per step, for each hidden unit. */
  footprint?: number;
}

/** A network's sizes, and how it is trained. */
export interface BatchPlan extends Limits {
  /** As published: no warm start, no added input or path, no weight decay. */
  paper: boolean;
  dim: number;
  hidden: number;
  device: Device;
  parallel: boolean;
  learningRate: number;
  epochs: number;
  /** Epochs without a better validation loss before training stops. */
  patience: number;
  /** On larger data an epoch is a fresh sample of this many responses, so that stopping is still judged often. */
  epochResponses: number;
  trainingResponses: number;
}

/** About 1 GB in a batch. */
const MOST_NUMBERS = 2 ** 28;
const MOST_CELLS = 16_384;
/** Also the most for a GPU, whose graph holds every step. */
const USUAL_STEPS = 256;
/** Below this state size, a second thread costs more in waiting than it saves. */
const WIDE = 128;
const BATCHES_PER_EPOCH = 50;

export function planOf(
  network: NetworkSize,
  { preset, device = 'cpu', ...asked }: NetworkSettings,
  { students, responses }: { students: number; responses: number },
): BatchPlan {
  const paper = preset === 'paper';
  const suited = responses < 30_000 ? 16 : responses < 1_000_000 ? 32 : 64;
  const hidden = asked.hidden ?? (paper ? network.paper.hidden : suited);
  const epochResponses = paper ? Infinity : 600_000;
  const perEpoch = students * Math.min(1, epochResponses / responses);
  return {
    paper,
    hidden,
    device,
    parallel: hidden >= WIDE,
    dim: asked.dim ?? (paper ? network.paper.dim : Math.max(16, suited / 2)),
    // A wide network needs smaller steps, and wide batches keep its matrix products efficient.
    learningRate: paper ? 1e-3 : 0.01 * Math.min(1, 32 / hidden),
    lanes: paper || hidden >= WIDE ? 64 : Math.max(8, Math.ceil(perEpoch / BATCHES_PER_EPOCH)),
    steps: Math.min(network.steps ?? USUAL_STEPS, device === 'cpu' ? Infinity : USUAL_STEPS),
    cells: Math.min(MOST_CELLS, MOST_NUMBERS / (hidden * (network.footprint ?? 32))),
    rounded: device !== 'cpu',
    epochs: asked.epochs ?? (paper ? 200 : 40),
    patience: paper ? 5 : 2,
    epochResponses,
    trainingResponses: responses,
  };
}
