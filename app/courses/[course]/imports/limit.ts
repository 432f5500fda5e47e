const MOST_BYTES = 1e9;

/** Why an upload of this size is refused, if it is. The browser asks before sending, and the server before reading. */
export function sizeRefusal(bytes: number): string | undefined {
  return bytes <= MOST_BYTES
    ? undefined
    : `One upload can hold at most ${MOST_BYTES / 1e9} GB. Split the responses and upload the parts in turn.`;
}
