/** The training loop that all networks share. */
import { sum } from 'd3-array';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { logLoss } from '@/lib/analysis/metrics/predictions';
import type { Exercise, TrainedModel } from '@/lib/analysis/models/model';
import { forecast } from '@/lib/analysis/models/nrm';
import { loadEngine } from '@/lib/analysis/nn/engine';
import type { Feed } from '@/lib/analysis/nn/program';
import type { EpochLoss } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { answeredRows, outcomesOf, seenIn } from '@/lib/data/outcomes';
import { packSegments, segmentsOf, targetsIn, type Segment, type View } from './batches';
import { Graph } from './graph';
import { Habits } from './habits';
import type { Network } from './network';
import { planOf } from './plan';

/** A smaller gain in log-loss is not worth waiting for. */
const MIN_GAIN = 1e-4;
/** More validation responses than this no longer change when training stops. */
const MOST_VALIDATED = 200_000;

export function neural(network: Network) {
  return Object.assign((exercise: Exercise) => train(network, exercise), { network });
}

async function train(network: Network, exercise: Exercise): Promise<Required<TrainedModel>> {
  const { training, validation, task, setup, settings, random, onProgress } = exercise;
  const outcomes = outcomesOf(training, task);
  const rows = answeredRows(outcomes);
  const seen = seenIn(outcomes).students;
  const students = sum(seen);
  const plan = planOf(network, settings, { students, responses: rows.length });
  // The network has to learn only what the nominal response model leaves unexplained.
  const simple = plan.paper ? undefined : fitAbility(outcomes, { pooled: true });
  const habits = simple && network.readsHabits ? new Habits(outcomes, simple, seen) : undefined;
  const viewOf = (data: Dataset, rows: Int32Array, truth?: Dataset): View => {
    const outcomes = outcomesOf(data, task);
    const start = simple && forecast(simple, outcomes, rows, setup);
    return {
      data,
      outcomes,
      rows,
      start,
      truth: truth?.answer,
      habits: start && habits?.of(outcomes, rows, start.abilities),
    };
  };
  const sample = (pieces: Segment[], most: number) =>
    random.shuffled(pieces).slice(0, Math.ceil(pieces.length * Math.min(1, most / targetsIn(pieces))));

  const learning = viewOf(training, rows, outcomes);
  const pieces = segmentsOf(learning, plan);
  const truth = outcomesOf(validation.truth, task);
  const judging = viewOf(validation.context, sampleOfStudents(truth, MOST_VALIDATED));
  const judged = Int8Array.from(judging.rows, (row) => truth.answer[row]);

  const graph = new Graph(network, plan, training, outcomes, random);
  const batches = packSegments(sample(pieces, plan.epochResponses), plan);
  const trainer = await graph.trainer({
    targets: targetsIn(batches.flat()) / batches.length,
    memory: plan.paper ? 1 : batches.length,
  });
  const predictor = await graph.predictor();
  const losses: EpochLoss[] = [];
  const work = { responses: 0, seconds: 0 };
  let best = { epoch: 0, loss: Infinity, weights: [] as Feed[] };
  try {
    for (let epoch = 1; epoch <= plan.epochs && epoch <= best.epoch + plan.patience; epoch++) {
      const begun = performance.now();
      const groups = random.shuffled(packSegments(sample(pieces, plan.epochResponses), plan));
      let total = 0;
      for (const [done, group] of groups.entries()) {
        total += await trainer.step(learning, group);
        onProgress?.((epoch - 1 + done / groups.length) / plan.epochs, losses);
      }
      const targets = targetsIn(groups.flat());
      work.responses += (training.answer.length * targets) / rows.length;
      work.seconds += (performance.now() - begun) / 1000;

      const weights = await trainer.weights();
      const loss = logLoss({ probabilities: await predictor.predict(judging, weights), outcomes: judged });
      if (!Number.isFinite(total + loss)) {
        throw new InputError(`Training diverged in epoch ${epoch}: its loss is no longer a number.`);
      }
      losses.push({ epoch, training: total / targets, validation: loss });
      onProgress?.(epoch / plan.epochs, losses);
      if (loss < best.loss - MIN_GAIN) best = { epoch, loss, weights };
    }
  } finally {
    await Promise.all([trainer.release(), predictor.release()]);
  }

  const engine = `${(await loadEngine()).name}${plan.device === 'cpu' ? '' : ` on ${plan.device}`}`;
  const unfinished = `Training did not converge: the validation loss was still falling in epoch ${plan.epochs}, its last.`;
  return {
    warnings: best.epoch === plan.epochs ? [unfinished] : [],
    async predict(context, rows) {
      const predictor = await graph.predictor();
      return predictor.predict(viewOf(context, rows), best.weights).finally(() => predictor.release());
    },
    network: {
      training: {
        engine,
        losses,
        bestEpoch: best.epoch,
        sizes: { dim: plan.dim, hidden: plan.hidden },
        padding: trainer.paddingIn(batches),
      },
      responsesPerSecond: work.responses / work.seconds,
      start:
        simple && ((context, rows) => forecast(simple, outcomesOf(context, task), rows, setup).probabilities),
      optionEmbeddings: graph.optionEmbeddings(best.weights),
    },
  };
}

/** The answered rows of evenly spaced students, about `most` of them. */
function sampleOfStudents(truth: Dataset, most: number): Int32Array {
  const rows = answeredRows(truth);
  const every = Math.ceil(rows.length / most);
  let [student, met] = [-1, -1];
  return rows.filter((row) => {
    met += Number(row >= truth.historyStart[student + 1]);
    while (row >= truth.historyStart[student + 1]) student++;
    return met % every === 0;
  });
}
