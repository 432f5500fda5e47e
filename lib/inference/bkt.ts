/** Bayesian knowledge tracing. The hidden state is "does not know it yet", which learning leaves. */
import { filter, smooth } from './hidden-markov';

export interface Bkt {
  knows: number;
  learns: number;
  guesses: number;
  slips: number;
}

/** Sequence `i` is `correct[start[i]]` up to `correct[start[i + 1]]`, and none is empty. */
export interface Sequences {
  start: number[];
  correct: number[];
}

/** Each is worth PRIOR_WEIGHT observations. */
const TYPICAL: Bkt = { knows: 0.4, learns: 0.05, guesses: 0.3, slips: 0.15 };
const PRIOR_WEIGHT = 10;
/** Beyond these, "knowing" would no longer mean mostly answering correctly. */
const MOST = { guesses: 0.5, slips: 0.3 };
const ROUNDS = 25;

/** By EM. */
export function fitBkt(sequences: Sequences): Bkt {
  const { start, correct } = sequences;
  let model = TYPICAL;
  for (let round = 0; round < ROUNDS; round++) {
    const unknown = unknownSoFar(model, sequences);
    const [knows, learns, guesses, slips] = [
      TYPICAL.knows,
      TYPICAL.learns,
      TYPICAL.guesses,
      TYPICAL.slips,
    ].map((rate) => ({ times: rate * PRIOR_WEIGHT, of: PRIOR_WEIGHT }));
    for (let i = 1; i < start.length; i++) {
      const [from, to] = [start[i - 1], start[i]];
      smooth(model.learns, from, to, unknown);
      knows.times += 1 - unknown[from];
      knows.of++;
      learns.times += unknown[from] - unknown[to - 1];
      for (let step = from; step < to; step++) {
        if (step < to - 1) learns.of += unknown[step];
        guesses.times += unknown[step] * correct[step];
        guesses.of += unknown[step];
        slips.times += (1 - unknown[step]) * (1 - correct[step]);
        slips.of += 1 - unknown[step];
      }
    }
    model = {
      knows: knows.times / knows.of,
      learns: learns.times / learns.of,
      guesses: Math.min(MOST.guesses, guesses.times / guesses.of),
      slips: Math.min(MOST.slips, slips.times / slips.of),
    };
  }
  return model;
}

/** The probability of knowing after each of one student's answers. */
export function knowledge(model: Bkt, correct: number[]): Float64Array {
  return unknownSoFar(model, { start: [0, correct.length], correct }).map(
    (unknown) => 1 - unknown * (1 - model.learns),
  );
}

function unknownSoFar({ knows, learns, guesses, slips }: Bkt, { start, correct }: Sequences): Float64Array {
  const ratio = new Float64Array(correct.length);
  for (let step = 0; step < ratio.length; step++)
    ratio[step] = correct[step] ? guesses / (1 - slips) : (1 - guesses) / slips;
  const unknown = new Float64Array(correct.length);
  for (let i = 1; i < start.length; i++) filter(1 - knows, learns, ratio, start[i - 1], start[i], unknown);
  return unknown;
}
