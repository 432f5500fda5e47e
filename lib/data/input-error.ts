/** A fault in what the user gave. Its message is written for them, and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}
