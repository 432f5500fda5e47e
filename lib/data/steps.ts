/** Long work that yields every few milliseconds, so that a web server can answer others in between. */
export type Steps<Result = void> = Generator<undefined, Result>;

/** Does it all at once. */
export function finished<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
