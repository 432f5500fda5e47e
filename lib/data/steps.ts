/** Long work that yields every few milliseconds, so that a web server can answer others in between. */
export type Steps<Result = void> = Generator<undefined, Result>;

/** Runs all of the steps without a pause. */
export function finished<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** `map`, with a step for each item. */
export function* mapping<Item, Value>(items: Iterable<Item>, valueOf: (item: Item) => Value): Steps<Value[]> {
  const values = [];
  for (const item of items) {
    values.push(valueOf(item));
    yield;
  }
  return values;
}
