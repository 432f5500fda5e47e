/** PO-BiDKT with an embedding per question-option pair: section 5.1 of the Option Tracing paper. */
import { linear, lstm } from '@/lib/nn/layers';
import { add, concat, div, gather, matmul, mul, relu, sub, sum, unsqueeze } from '@/lib/nn/ops';
import type { Parameters } from '@/lib/nn/parameters';
import type { Tensor } from '@/lib/nn/tensor';
import type { Batcher } from './batches';
import type { Model } from './model';

/** The paper's model and sizes, unchanged. */
export const paperPairs: Model = {
  schedule: { learningRate: 1e-3, lanes: 64, maxEpochs: 200, patience: 5 },
  build(batcher, parameters) {
    const [dim, hidden] = [32, 256];
    const optionEmbeddings = parameters.normal([batcher.data.questionOf.length, dim], dim ** -0.5);
    const E = gather(optionEmbeddings, batcher.batch.options); // [T, B, O, dim]
    return { optionEmbeddings, logits: dot(E, knowledgeState(batcher, parameters, E, { dim, hidden })) };
  },
};

/**
 * Popularity and ability get terms of their own, and a copy path recalls what else the student chose.
 * That leaves the embeddings to learn which options go together.
 */
export const copyingPairs: Model = {
  schedule: { learningRate: 0.005, lanes: 32, maxBatches: 100, maxEpochs: 40, patience: 3 },
  build(batcher, parameters) {
    const [dim, hidden] = [32, 16];
    const { options, chosen, share, key } = batcher.batch;
    const count = batcher.data.questionOf.length;
    const optionEmbeddings = parameters.normal([count, dim], 0.03, {
      decay: 100 / batcher.data.answer.length,
    });
    const E = gather(optionEmbeddings, options); // [T, B, O, dim]
    const perOption = (table: Tensor) => sum(gather(table, options), [-1]); // [T, B, O]
    const bias = perOption(parameters.from(batcher.logShare, [count, 1]));
    const slope = add(
      key,
      perOption(parameters.normal([count, 1], 0, { decay: 10 / batcher.data.answer.length })),
    );

    const seen = sum(chosen, [-1], { keep: true }); // [T, B, 1]
    const surprise = sub(chosen, mul(share, seen)); // [T, B, O]
    // The share correct beyond expectation, on the logit scale and shrunk while there are few responses.
    const ability = div(
      others(sum(mul(surprise, key), [-1], { keep: true })),
      add(mul(others(seen), 0.2), 1),
    );
    const copied = others(weighted(E, surprise)); // [T, B, dim]
    const state = add(knowledgeState(batcher, parameters, E, { dim, hidden, gain: 0.1 }), copied);
    return { optionEmbeddings, logits: add(add(bias, mul(slope, ability)), dot(E, state)) };
  },
};

/** f(h): equation 1 through a Bi-LSTM and a feed-forward network, [T, B, dim]. */
function knowledgeState(
  { batch, data, subjectCount }: Batcher,
  parameters: Parameters,
  E: Tensor,
  { dim, hidden, gain = 1 }: { dim: number; hidden: number; gain?: number },
): Tensor {
  const table = (rows: number) => parameters.normal([rows, dim], gain * dim ** -0.5);
  const right = sum(mul(batch.chosen, batch.key), [-1], { keep: true });
  const wrong = sub(sum(batch.chosen, [-1], { keep: true }), right);
  const x = concat([
    gather(table(data.questions.length), batch.question),
    weighted(E, batch.key),
    weighted(gather(table(subjectCount), batch.subjects), batch.hasSubject),
    weighted(E, batch.chosen),
    matmul(concat([right, wrong]), table(2)),
  ]);
  const h = concat([false, true].map((reverse) => lstm(parameters, x, batch.present, hidden, { reverse })));
  return linear(parameters, relu(linear(parameters, h, hidden)), dim, { gain });
}

/** For each step, the sum over the student's other steps: a response never sees itself. */
function others(x: Tensor): Tensor {
  return sub(sum(x, [0], { keep: true }), x);
}

/** [T, B, n, dim] weighted by [T, B, n], giving [T, B, dim]. */
function weighted(rows: Tensor, weights: Tensor): Tensor {
  return sum(mul(rows, unsqueeze(weights, -1)), [-2]);
}

/** [T, B, n, dim] against [T, B, dim], giving [T, B, n]. */
function dot(rows: Tensor, vector: Tensor): Tensor {
  return sum(mul(rows, unsqueeze(vector, -2)), [-1]);
}
