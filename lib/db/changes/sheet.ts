import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '@/lib/data/groups';
import type { Transaction } from '@/lib/db/connection';

export interface Diff<Key = number | string, Value = unknown> {
  key: Key;
  before: Value;
  after: Value;
}

/** How one kind of thing that people edit is read and written. Values are plain JSON. */
export interface Store<Key, Value> {
  /** Gives the value of any of `keys`, stored or not. */
  read(tx: Transaction, courseId: string, keys: Key[]): Promise<(key: Key) => Value>;
  write(tx: Transaction, courseId: string, diffs: Diff<Key, Value>[]): Promise<void>;
  /** Leaves out of a value what has been added to it since, and is no part of an older one. */
  trim?(value: Value, older: Value): Value;
}

/** The cells of one store that a change has looked at, as they were and as it leaves them. */
export class Sheet<Key extends number | string, Value> {
  private readonly cells = new Map<Key, Diff<Key, Value>>();

  constructor(
    private readonly store: Store<Key, Value>,
    private readonly tx: Transaction,
    private readonly courseId: string,
  ) {}

  /** The caller edits each cell's `after`. */
  async open(keys: Key[]): Promise<Diff<Key, Value>[]> {
    for (const some of inBatches(
      keys.filter((key) => !this.cells.has(key)),
      BATCH,
    )) {
      const valueOf = await this.store.read(this.tx, this.courseId, some);
      for (const key of some) {
        const before = valueOf(key);
        this.cells.set(key, { key, before, after: structuredClone(before) });
      }
    }
    return keys.map((key) => this.cells.get(key) as Diff<Key, Value>);
  }

  async cell(key: Key): Promise<Diff<Key, Value>> {
    return (await this.open([key]))[0];
  }

  /** Whether a cell still holds what an earlier change left in it. */
  isAsLeft({ before }: Diff<Key, Value>, left: Value): boolean {
    return isDeepStrictEqual(this.store.trim?.(before, left) ?? before, left);
  }

  get diffs(): Diff<Key, Value>[] {
    return [...this.cells.values()].filter(({ before, after }) => !isDeepStrictEqual(before, after));
  }

  async save(): Promise<void> {
    for (const some of inBatches(this.diffs, BATCH)) await this.store.write(this.tx, this.courseId, some);
  }
}

/** SQLite takes only so many values in one statement. */
const BATCH = 400;
