/** Bayesian knowledge tracing. The hidden state is "does not know it yet", and a student leaves it by learning. */
import type { Bkt } from '@/lib/data/fit';
import type { Random } from '@/lib/data/random';
import { filter, smooth } from './hidden-markov';

export type { Bkt };

/** Sequence `i` is `correct[start[i]]` up to `correct[start[i + 1]]`, and none is empty. */
export interface Sequences {
  start: number[];
  /** 1, 0, or negative for a question that was seen but whose answer is not known. */
  correct: number[];
}

/** The prior means. Each is worth PRIOR_WEIGHT observations. */
const TYPICAL: Bkt = { knows: 0.4, learns: 0.05, guesses: 0.3, slips: 0.15 };
const PRIOR_WEIGHT = 10;
/** Beyond these, "knowing" would no longer mean mostly answering correctly. */
const MOST: Bkt = { knows: 1, learns: 1, guesses: 0.5, slips: 0.3 };
const NAMES = ['knows', 'learns', 'guesses', 'slips'] as const;

const RESTARTS = 2;
/** Every start gets a few rounds of EM, and the best start then gets more. */
const ROUNDS = { trial: 6, most: 300 };
/** EM has converged once a round moves no parameter by this much. */
const TOLERANCE = 3e-4;

/** Fits by EM, starting from typical values and, given `random`, from other values too. */
export function fitBkt(sequences: Sequences, random?: Random): Bkt & { converged: boolean } {
  const restarts = random ? Array.from({ length: RESTARTS }, () => draw(random)) : [];
  const trials = [TYPICAL, ...restarts].map((start) => climb(start, sequences, ROUNDS.trial));
  const likelihoods = trials.map((trial) => logLikelihood(trial, sequences));
  return climb(trials[likelihoods.indexOf(Math.max(...likelihoods))], sequences, ROUNDS.most);
}

/** The probability of knowing after each of one student's answers. */
export function knowledge(model: Bkt, correct: number[]): Float64Array {
  return unknownSoFar(model, { start: [0, correct.length], correct }).map(
    (unknown) => 1 - unknown * (1 - model.learns),
  );
}

/** The probability of a correct answer at each step, given those before it. */
export function chancesCorrect(model: Bkt, sequences: Sequences): Float64Array {
  const { knows, learns, guesses, slips } = model;
  const { start } = sequences;
  const chances = unknownSoFar(model, sequences);
  for (let i = 1; i < start.length; i++) {
    for (let step = start[i] - 1; step >= start[i - 1]; step--) {
      const unknown = step === start[i - 1] ? 1 - knows : chances[step - 1] * (1 - learns);
      chances[step] = unknown * guesses + (1 - unknown) * (1 - slips);
    }
  }
  return chances;
}

function draw(random: Random): Bkt {
  const [knows, learns, guesses, slips] = NAMES.map((name) => (0.05 + 0.9 * random.uniform()) * MOST[name]);
  return { knows, learns: learns / 2, guesses, slips };
}

function climb(start: Bkt, sequences: Sequences, rounds: number): Bkt & { converged: boolean } {
  const work = [new Float64Array(sequences.correct.length), new Float64Array(sequences.correct.length)];
  let model = start;
  for (let round = 0; round < rounds; round++) {
    const [before, after] = [model, improve(model, sequences, unknownSoFar(model, sequences, ...work))];
    model = after;
    if (NAMES.every((name) => Math.abs(after[name] - before[name]) < TOLERANCE))
      return { ...model, converged: true };
  }
  return { ...model, converged: false };
}

/** One round of EM. */
function improve(model: Bkt, { start, correct }: Sequences, unknown: Float64Array): Bkt {
  let [known, learned, couldLearn] = [0, 0, 0];
  let [guessed, couldGuess, right, answered] = [0, 0, 0, 0];
  for (let i = 1; i < start.length; i++) {
    const [from, last] = [start[i - 1], start[i] - 1];
    smooth(model.learns, from, last + 1, unknown);
    known += 1 - unknown[from];
    learned += unknown[from] - unknown[last];
    couldLearn -= unknown[last];
    for (let step = from; step <= last; step++) {
      couldLearn += unknown[step];
      if (correct[step] < 0) continue;
      guessed += unknown[step] * correct[step];
      couldGuess += unknown[step];
      right += correct[step];
      answered += 1;
    }
  }
  const rate = (name: keyof Bkt, times: number, of: number) =>
    Math.min(MOST[name], (times + TYPICAL[name] * PRIOR_WEIGHT) / (of + PRIOR_WEIGHT));
  return {
    knows: rate('knows', known, start.length - 1),
    learns: rate('learns', learned, couldLearn),
    guesses: rate('guesses', guessed, couldGuess),
    slips: rate('slips', answered - right - (couldGuess - guessed), answered - couldGuess),
  };
}

function logLikelihood(model: Bkt, sequences: Sequences): number {
  return chancesCorrect(model, sequences).reduce((sum, chance, step) => {
    const correct = sequences.correct[step];
    return correct < 0 ? sum : sum + Math.log(correct ? chance : 1 - chance);
  }, 0);
}

function unknownSoFar(
  { knows, learns, guesses, slips }: Bkt,
  { start, correct }: Sequences,
  ratio = new Float64Array(correct.length),
  unknown = new Float64Array(correct.length),
): Float64Array {
  const [ifWrong, ifRight] = [(1 - guesses) / slips, guesses / (1 - slips)];
  for (let step = 0; step < ratio.length; step++)
    ratio[step] = correct[step] < 0 ? 1 : correct[step] ? ifRight : ifWrong;
  for (let i = 1; i < start.length; i++) filter(1 - knows, learns, ratio, start[i - 1], start[i], unknown);
  return unknown;
}
