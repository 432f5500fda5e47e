/** Splits a course for cross-validation. An answer that a model may not read is taken out of what it is given. */
import { BLANK, rowsOf, type Dataset } from './dataset';
import type { Random } from './random';
import type { Setup } from './research/models';

/** Both have all of the course's rows, with the other answers blank. */
export interface HeldOut {
  /** What a prediction may read. In the KT setup, only the part before the predicted response. */
  context: Dataset;
  /** The answers to predict. */
  truth: Dataset;
}

export interface Split {
  training: Dataset;
  validation: HeldOut;
  test: HeldOut;
}

/** Of what is not tested, every fourth is for validation: the paper's 60/20/20 with five folds. */
const VALIDATION_EVERY = 4;
const [TRAINING, VALIDATION, TEST] = [0, 1, 2];

/** Gives the split of each fold. Which rows go where depends on the seed and the histories' lengths alone. */
export function foldsOf(data: Dataset, setup: Setup, count: number, random: Random): (fold: number) => Split {
  const turn = deal(data, setup, random);
  return (fold) => {
    const parts = new Uint8Array(turn.length);
    for (let row = 0; row < turn.length; row++) {
      const after = (turn[row] + count - fold) % count;
      const untested = Math.floor((turn[row] + count - fold) / count) * (count - 1) + after - 1;
      parts[row] = after === 0 ? TEST : untested % VALIDATION_EVERY === 0 ? VALIDATION : TRAINING;
    }
    return splitInto(data, setup, parts);
  };
}

/** A split by response with no test part, for a model that is trained to be used and not to be scored. */
export function withValidation(data: Dataset, share: number, random: Random): Split {
  const parts = Uint8Array.from(data.answer, () => (random.uniform() < share ? VALIDATION : TRAINING));
  return splitInto(data, 'cf', parts);
}

/** Per row, its rank in a shuffle of each student's responses, or of the students. */
function deal(data: Dataset, setup: Setup, random: Random): Int32Array {
  const turn = new Int32Array(data.answer.length);
  let next = 0;
  for (const student of random.shuffled(data.students.keys())) {
    if (setup === 'kt') turn.fill(next++, data.historyStart[student], data.historyStart[student + 1]);
    else for (const row of random.shuffled(rowsOf(data, student))) turn[row] = next++;
  }
  return turn;
}

function splitInto(data: Dataset, setup: Setup, parts: Uint8Array): Split {
  const only = (part: number) => keepAnswers(data, (row) => parts[row] === part);
  const training = only(TRAINING);
  const heldOut = (truth: Dataset) => ({ context: setup === 'cf' ? training : truth, truth });
  return { training, validation: heldOut(only(VALIDATION)), test: heldOut(only(TEST)) };
}

export function keepAnswers(data: Dataset, kept: (row: number) => boolean): Dataset {
  return { ...data, answer: data.answer.map((answer, row) => (kept(row) ? answer : BLANK)) };
}
