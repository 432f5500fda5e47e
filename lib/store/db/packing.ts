type Column = Int8Array | Int32Array | Float32Array | Float64Array;

/** A column as bytes in the machine's order, which is little-endian wherever Misstep runs. */
export function pack(column: Column): Uint8Array<ArrayBuffer> {
  return new Uint8Array(column.buffer, column.byteOffset, column.byteLength).slice();
}

export function unpack<Unpacked extends Column>(
  bytes: Uint8Array,
  Type: new (buffer: ArrayBuffer) => Unpacked,
): Unpacked {
  // Copied, because the bytes may start at any offset of a shared buffer.
  return new Type(new Uint8Array(bytes).buffer);
}
