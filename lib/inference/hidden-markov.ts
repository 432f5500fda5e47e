/** A state that a student is in or not, and can leave but never return to, seen through noisy steps. */

/**
 * Forward-backward over the steps `from` up to `to`. `ratio[step]` is how much likelier the step's
 * outcome is in the state than out of it, and `leave` the chance of leaving after each step. Writes the
 * probability of the state at each step, given all steps, into `inState`.
 */
export function smooth(
  start: number,
  leave: number,
  ratio: Float64Array,
  from: number,
  to: number,
  inState: Float64Array,
): void {
  let belief = start;
  for (let step = from; step < to; step++) {
    const weighted = belief * ratio[step];
    inState[step] = Math.min(weighted / (weighted + 1 - belief), 1 - 1e-12);
    belief = inState[step] * (1 - leave);
  }
  for (let step = to - 2; step >= from; step--) {
    const justLeft = (inState[step] * leave) / (1 - inState[step] * (1 - leave));
    inState[step] = inState[step + 1] + (1 - inState[step + 1]) * justLeft;
  }
}
