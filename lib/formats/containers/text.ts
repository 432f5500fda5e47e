import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { detect } from 'jschardet';
import { piecesOf, type Bytes } from './bytes';

const SAMPLE_BYTES = 1 << 16;
/** Given all code pages to choose from, the detector mistakes a few accents in a table of ids for Greek or Korean. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** A file's text piece by piece, since a large file does not fit one string. Every line end becomes "\n". */
export function* textChunks(bytes: Bytes, encoding: string): Generator<string, undefined> {
  const decoder = iconv.getDecoder(encoding);
  let afterReturn = false;
  for (const piece of piecesOf(bytes)) {
    const text = decoder.write(piece);
    yield (afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n');
    afterReturn = text.endsWith('\r');
  }
  yield decoder.end() ?? '';
}

/** Null for a file that is not text. The detector reads only a sample, taken from where plain ASCII ends. */
export function encodingOf(bytes: Bytes): string | null {
  let plain = 0;
  for (const piece of piecesOf(bytes)) {
    const ends = isAscii(piece) ? -1 : piece.findIndex((byte) => byte >= 0x80);
    plain += ends < 0 ? piece.length : ends;
    if (ends >= 0) break;
  }
  const start = Math.max(0, plain - (plain % 2) - 1000);
  const { encoding } = detect(bytes.subarray(start, start + SAMPLE_BYTES), { detectEncodings: ENCODINGS });
  // The detector gives both byte orders this name, which to the decoder means little-endian.
  return encoding === 'UTF-16' && bytes.subarray(0, 1)[0] === 0xfe ? 'utf-16-be' : encoding;
}

/** Whether the encoding is only a guess: a table's bytes cannot tell one code page from another. */
export const isGuess = (encoding: string) => /^windows/i.test(encoding);
