const BLOCK_BITS = 16;
const BLOCK = 1 << BLOCK_BITS;

/** A column of numbers that grows in blocks: it is never copied, and takes no room where it is never set. */
export class Column {
  private readonly blocks: (Int32Array | Float64Array | undefined)[] = [];

  constructor(
    private readonly Block: Int32ArrayConstructor | Float64ArrayConstructor,
    private readonly unset: number,
  ) {}

  get used(): boolean {
    return this.blocks.length > 0;
  }

  get(row: number): number {
    return this.blocks[row >>> BLOCK_BITS]?.[row & (BLOCK - 1)] ?? this.unset;
  }

  set(row: number, value: number) {
    (this.blocks[row >>> BLOCK_BITS] ??= new this.Block(BLOCK).fill(this.unset))[row & (BLOCK - 1)] = value;
  }
}
