import chardet from 'chardet';
import iconv, { type Encoding } from 'iconv-lite';

const CHUNK_BYTES = 1 << 18;
const SAMPLE_BYTES = 1 << 15;

/** A file's text piece by piece, since a large file does not fit one string. Every line end becomes "\n". */
export function* textChunks(bytes: Uint8Array, encoding: string): Generator<string, undefined> {
  const decoder = iconv.getDecoder(encoding as Encoding);
  let afterReturn = false;
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    const length = Math.min(CHUNK_BYTES, bytes.length - start);
    const text = decoder.write(Buffer.from(bytes.buffer, bytes.byteOffset + start, length));
    yield (afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
  yield decoder.end() ?? '';
}

/** chardet reads about 1 MB a second, so it is shown the part of the file where plain ASCII ends. */
export function encodingOf(bytes: Uint8Array): string {
  let plain = 0;
  while (plain < bytes.length && bytes[plain] < 0x80) plain++;
  const start = Math.max(0, plain - 100);
  return chardet.detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? '';
}
