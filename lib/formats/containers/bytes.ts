import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A file's content, in memory or on disk. A Uint8Array fits this interface. */
export interface Bytes {
  length: number;
  subarray(start: number, end: number): Uint8Array;
}

export interface InputFile {
  name: string;
  bytes: Bytes;
  /** The folder, archive or workbook that it came in, where other things may lie beside the tables. */
  within?: string;
  /** For a workbook's sheet: gives a cell's colour as RRGGBB. Rows count from 1, and columns from 0. */
  fillAt?: (row: number, column: number) => string | undefined;
}

const PIECE_BYTES = 1 << 18;

export function* piecesOf(bytes: Bytes, start = 0, end = bytes.length): Generator<Buffer> {
  for (let at = start; at < end; at += PIECE_BYTES) {
    const piece = bytes.subarray(at, Math.min(end, at + PIECE_BYTES));
    yield Buffer.from(piece.buffer, piece.byteOffset, piece.length);
  }
}

export const allBytes = (bytes: Bytes) => bytes.subarray(0, bytes.length);

/** Part of an open file. */
export function onDisk(descriptor: number, offset: number, length: number): Bytes {
  return {
    length,
    subarray(start, end) {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(end, length) - start));
      return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, offset + start));
    },
  };
}

/** Holds what is too large for memory in a temporary file. It is unlinked at once, so a crash leaves nothing. */
export class Spool {
  size = 0;
  private descriptor?: number;

  append(piece: Uint8Array) {
    fs.writeFileSync(this.open(), piece);
    this.size += piece.length;
  }

  part(start: number, length = this.size - start): Bytes {
    return onDisk(this.open(), start, length);
  }

  close() {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private open(): number {
    if (this.descriptor === undefined) {
      const name = path.join(os.tmpdir(), `misstep-${randomUUID()}`);
      this.descriptor = fs.openSync(name, 'wx+', 0o600);
      fs.rmSync(name);
    }
    return this.descriptor;
  }
}
