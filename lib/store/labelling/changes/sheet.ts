import { isDeepStrictEqual } from 'node:util';
import { inBatches } from '@/lib/data/groups';
import type { Transaction } from '@/lib/store/db/connection';

export interface Diff<Key = number | string, Value = unknown> {
  key: Key;
  before: Value;
  after: Value;
}

export type Fields = Record<string, unknown>;

/** How one kind of thing that people edit is read and written. Values are plain JSON. */
export interface Store<Key, Value> {
  /** Gives the value of any of `keys`, stored or not. */
  read(tx: Transaction, courseId: string, keys: Key[]): Promise<(key: Key) => Value>;
  write(tx: Transaction, courseId: string, diffs: Diff<Key, Value>[]): Promise<void>;
  /** For values whose fields are edited apart: changes to different fields neither clash nor block an undo. */
  fields?: {
    /** Undefined for a value that counts only as a whole. */
    of(value: Value): Fields | undefined;
    put(value: Value, fields: Fields): Value;
  };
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

  /** Whether two changes of one cell altered any of the same. */
  overlap(one: Diff<Key, Value>, other: Diff<Key, Value>): boolean {
    const [first, second] = [this.editedFields(one), this.editedFields(other)];
    return !first || !second || first.some((name) => second.includes(name));
  }

  /** Puts back what an earlier change replaced. False, with nothing done, if that has been altered again. */
  revert(cell: Diff<Key, Value>, earlier: Diff<Key, Value>): boolean {
    const { fields } = this.store;
    const edited = this.editedFields(earlier);
    const [was, left, now] = [earlier.before, earlier.after, cell.before].map((value) => fields?.of(value));
    if (fields && edited && was && left && now) {
      if (edited.some((name) => name in left && !isDeepStrictEqual(now[name], left[name]))) return false;
      cell.after = fields.put(cell.before, Object.fromEntries(edited.map((name) => [name, was[name]])));
    } else if (isDeepStrictEqual(cell.before, earlier.after)) cell.after = earlier.before;
    else return false;
    return true;
  }

  /** Undefined where the value changed as a whole. */
  private editedFields(diff: Diff<Key, Value>): string[] | undefined {
    const [before, after] = [diff.before, diff.after].map((value) => this.store.fields?.of(value));
    if (!before || !after) return undefined;
    return Object.keys({ ...before, ...after }).filter(
      (name) => !isDeepStrictEqual(before[name], after[name]),
    );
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
