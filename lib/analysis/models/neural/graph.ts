import { adam } from '@/lib/analysis/nn/adam';
import { add, logSoftmax, mul, softmax, sum, width } from '@/lib/analysis/nn/ops';
import { Parameters } from '@/lib/analysis/nn/parameters';
import { compile, type Feed } from '@/lib/analysis/nn/program';
import { operandsOf, operationsBehind, type Tensor } from '@/lib/analysis/nn/tensor';
import type { Dataset } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { Batch, packSegments, paddingIn, segmentsOf, type Segment, type View } from './batches';
import { columnsOf, type Columns } from './columns';
import { Modules } from './modules';
import type { Network } from './network';
import type { BatchPlan } from './plan';

/** A network built for one course, and the two programs made of it. */
export class Graph {
  private readonly batch = new Batch();
  private readonly columns: Columns;
  readonly parameters: Parameters;
  private readonly logits: Tensor;
  private readonly embeddings?: Tensor;

  constructor(
    network: Network,
    private readonly plan: BatchPlan,
    data: Dataset,
    outcomes: Dataset,
    random: Random,
  ) {
    this.columns = columnsOf(this.batch, data, outcomes);
    this.parameters = new Parameters(random, plan.paper ? 0 : 1 / plan.trainingResponses);
    const built = network.build(new Modules(outcomes, plan, this.parameters, this.columns));
    this.logits = add(built.logits, this.columns.target.start);
    this.embeddings = built.optionEmbeddings;
  }

  /** `targets` is the mean batch's count. Dividing by that gives every response the same weight. */
  objective(targets: number) {
    const loss = mul(sum(mul(logSoftmax(this.logits), this.columns.target.truth)), -1 / targets);
    const { inputs, placement } = this.reading(loss);
    const feeds = (view: View, group: Segment[]) => this.batch.feeds(inputs, view, group, this.plan);
    return { loss, inputs, placement, feeds };
  }

  async trainer({ targets, memory }: { targets: number; memory: number }) {
    const { loss, inputs, placement, feeds } = this.objective(targets);
    const { learningRate } = this.plan;
    const optimiser = await adam(loss, inputs, this.parameters.all, { ...placement, learningRate, memory });
    return {
      ...optimiser,
      /** Gives the batch's summed log-loss. */
      step: async (view: View, group: Segment[]) => targets * (await optimiser.step(feeds(view, group))),
      paddingIn: (groups: Segment[][]) =>
        inputs.includes(placement.sequence) ? paddingIn(groups, this.plan) : 0,
    };
  }

  async predictor() {
    const { batch, plan, logits, parameters } = this;
    const { inputs, placement } = this.reading(logits);
    const weights = parameters.all.map(({ tensor }) => tensor);
    const program = await compile([...inputs, ...weights], [softmax(logits)], placement);
    const K = width(logits);
    return {
      release: () => program.release(),
      async predict(view: View, weights: Feed[]): Promise<Float32Array> {
        const probabilities = new Float32Array(view.rows.length * K);
        // Nothing is learned here, so a batch may be as wide as memory allows.
        for (const group of packSegments(segmentsOf(view, plan), { ...plan, lanes: Infinity })) {
          const [values] = await program.run([...batch.feeds(inputs, view, group, plan), ...weights]);
          let at = 0;
          for (const { slots } of group)
            probabilities.set(values.subarray(at, (at += (slots[1] - slots[0]) * K)), slots[0] * K);
        }
        return probabilities;
      },
    };
  }

  optionEmbeddings(weights: Feed[]): Float32Array[] | undefined {
    if (!this.embeddings) return undefined;
    const { values } = weights[this.parameters.all.findIndex(({ tensor }) => tensor === this.embeddings)];
    const [count, dim] = this.embeddings.shape;
    return Array.from({ length: count }, (_, i) => values.subarray(i * dim, (i + 1) * dim) as Float32Array);
  }

  private reading(result: Tensor) {
    const inputs = this.batch.inputsAmong(new Set(operationsBehind([result]).flatMap(operandsOf)));
    const { device, parallel } = this.plan;
    return { inputs, placement: { device, parallel, sequence: this.columns.step.question } };
  }
}
