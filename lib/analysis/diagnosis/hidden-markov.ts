/**
 * A state that a student is in or not, and can leave, seen through noisy steps:
 * holding an error, or not yet knowing a subject. `ratio[step]` is how much likelier the step's outcome
 * is in the state than out of it, and `leave` the chance of leaving after each step.
 */

/**
 * The forward pass. Writes into `inState` the probability of the state at each step from `from` up to `to`, given
 * the steps so far.
 */
export function filter(
  start: number,
  leave: number,
  ratio: Float64Array,
  from: number,
  to: number,
  inState: Float64Array,
  /** The chance of entering after each step. `smooth` assumes none. */
  enter = 0,
): void {
  let belief = start;
  for (let step = from; step < to; step++) {
    const weighted = belief * ratio[step];
    inState[step] = Math.min(weighted / (weighted + 1 - belief), 1 - 1e-12);
    belief = inState[step] * (1 - leave) + (1 - inState[step]) * enter;
  }
}

/** The backward pass. Turns what `filter` wrote into the probabilities given all of the steps. */
export function smooth(leave: number, from: number, to: number, inState: Float64Array): void {
  for (let step = to - 2; step >= from; step--) {
    const justLeft = (inState[step] * leave) / (1 - inState[step] * (1 - leave));
    inState[step] = inState[step + 1] + (1 - inState[step + 1]) * justLeft;
  }
}
