import type Database from 'better-sqlite3';

/** A row of the archive's records, which has a name in the place of a user's id. */
export interface Signed {
  by: string;
}

type Row = Record<string, unknown>;

const TIME = /At$|^time$/;

/** Writes rows as Prisma stores them in SQLite. What a table has no column for is left out. */
export class Format1Writer {
  private readonly userIds = new Map([['A former user', 'former']]);
  private readonly tables = new Map<string, { name: string }[]>();
  private readonly statements = new Map<string, Database.Statement>();

  constructor(
    private readonly database: Database.Database,
    readonly courseId: string,
  ) {}

  insert(table: string, row: Row): void {
    const columns = this.tables.get(table) ?? (this.database.pragma(`table_info("${table}")`) as []);
    this.tables.set(table, columns);
    const names = columns.map(({ name }) => name).filter((name) => row[name] !== undefined);
    const sql = `INSERT INTO "${table}" ("${names.join('", "')}") VALUES (${names.map(() => '?').join(', ')})`;
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    statement.run(names.map((name) => asStored(name, row[name])));
  }

  /** Inserts a row into a table that has a `courseId` column. */
  insertOwn(table: string, row: object): void {
    this.insert(table, { ...row, courseId: this.courseId });
  }

  insertSigned(table: string, row: Signed): void {
    this.insertOwn(table, { ...row, userId: this.userId(row.by) });
  }

  /** The user id for an author's name. `id` is used where the archive reveals it, and otherwise one is made up. */
  userId(name: string, id = `${this.courseId} ${this.userIds.size}`): string {
    const known = this.userIds.get(name);
    if (known) return known;
    if ([...this.userIds.values()].includes(id)) return id;
    this.userIds.set(name, id);
    this.insert('User', { id, name, email: id, updatedAt: new Date().toISOString() });
    return id;
  }
}

function asStored(column: string, value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'string') return TIME.test(column) ? value.replace(/Z$/, '+00:00') : value;
  return typeof value !== 'object' || value === null || value instanceof Uint8Array
    ? value
    : JSON.stringify(value);
}
