// Copies every table between PostgreSQL and an SQLite file of the same version. The file says what tables there are.
import type Database from 'better-sqlite3';
import pg from 'pg';

interface Table {
  name: string;
  columns: { name: string; type: string; pk: number }[];
}

const ROWS_AT_ONCE = 1000;
const BYTES_AT_ONCE = 16e6;

const quoted = pg.escapeIdentifier;
const listOf = (columns: { name: string }[]) => columns.map(({ name }) => quoted(name)).join(', ');

function tablesOf(file: Database.Database): Table[] {
  return file
    .prepare<[], { name: string }>(
      `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`,
    )
    .all()
    .map(({ name }) => ({ name, columns: file.pragma(`table_info(${quoted(name)})`) as Table['columns'] }));
}

/** As Prisma stores each type in SQLite. */
function asInSqlite({ name, type }: Table['columns'][number]): string {
  if (type === 'DATETIME') return `to_char(${quoted(name)}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"+00:00"')`;
  return quoted(name) + (type === 'BOOLEAN' ? '::int' : type === 'JSONB' ? '::text' : '');
}

/** `client` is in a transaction that sees one moment. */
export async function copyToSqlite(client: pg.Client, file: Database.Database): Promise<void> {
  file.exec('BEGIN');
  for (const { name, columns } of tablesOf(file)) {
    const key = columns.filter(({ pk }) => pk > 0).sort((a, b) => a.pk - b.pk);
    const insert = file.prepare(`INSERT INTO ${quoted(name)} VALUES (${columns.map(() => '?').join(', ')})`);
    const values = columns.map((column, i) => `${asInSqlite(column)} AS c${i}`).join(', ');
    await client.query(
      `DECLARE copying CURSOR FOR SELECT ${values} FROM ${quoted(name)} ORDER BY ${listOf(key)}`,
    );
    for (let count = 1; ;) {
      const { rows } = await client.query<unknown[]>({
        text: `FETCH ${count} FROM copying`,
        rowMode: 'array',
      });
      if (rows.length === 0) break;
      for (const row of rows) insert.run(row);
      count = Math.min(2 * count, ROWS_AT_ONCE, Math.ceil(BYTES_AT_ONCE / Math.max(...rows.map(sizeOf))));
    }
    await client.query('CLOSE copying');
  }
  // So that the ids of erased rows are not given out again.
  for (const { table, sequence } of await sequencesOf(client)) {
    const { rows } = await client.query<{ last_value: string }>(`SELECT last_value FROM ${sequence}`);
    file.prepare('UPDATE sqlite_sequence SET seq = ? WHERE name = ?').run(BigInt(rows[0].last_value), table);
  }
  file.exec('COMMIT');
}

/** Replaces what the tables held. `client` is in a transaction. */
export async function copyToPostgresql(file: Database.Database, client: pg.Client): Promise<void> {
  const tables = tablesOf(file);
  await client.query(`TRUNCATE ${listOf(tables)}`);
  // Set aside and checked at the end, so that tables and rows can come in any order.
  const { rows: references } = await client.query<{ owner: string; name: string; definition: string }>(
    `SELECT conrelid::regclass AS owner, conname AS name, pg_get_constraintdef(oid) AS definition
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[])`,
    [tables.map(({ name }) => quoted(name))],
  );
  for (const { owner, name } of references)
    await client.query(`ALTER TABLE ${owner} DROP CONSTRAINT ${quoted(name)}`);

  for (const { name, columns } of tables) {
    const rows = file.prepare<[], unknown[]>(`SELECT ${listOf(columns)} FROM ${quoted(name)}`).raw();
    for (const batch of inBatches(rows.iterate())) {
      const places = batch.map((row, r) => `(${row.map((_, c) => `$${r * row.length + c + 1}`).join(',')})`);
      await client.query(
        `INSERT INTO ${quoted(name)} (${listOf(columns)}) VALUES ${places.join(',')}`,
        batch.flat(),
      );
    }
  }

  for (const { owner, name, definition } of references) {
    await client.query(`ALTER TABLE ${owner} ADD CONSTRAINT ${quoted(name)} ${definition}`);
  }
  const lastId = file.prepare<[string], number>('SELECT seq FROM sqlite_sequence WHERE name = ?').pluck();
  for (const { table, sequence } of await sequencesOf(client)) {
    await client.query(`ALTER SEQUENCE ${sequence} RESTART WITH ${(lastId.get(table) ?? 0) + 1}`);
  }
  await client.query(`ANALYZE ${listOf(tables)}`);
}

async function sequencesOf(client: pg.Client) {
  const { rows } = await client.query<{ table: string; sequence: string }>(
    `SELECT table_name AS table, pg_get_serial_sequence(quote_ident(table_name), column_name) AS sequence
     FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval(%'`,
  );
  return rows;
}

function* inBatches(rows: Iterable<unknown[]>): Generator<unknown[][]> {
  let [batch, bytes] = [[] as unknown[][], 0];
  for (const row of rows) {
    batch.push(row);
    bytes += sizeOf(row);
    if (batch.length < ROWS_AT_ONCE && bytes < BYTES_AT_ONCE) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function sizeOf(row: unknown[]): number {
  return row.reduce<number>((sum, value) => sum + ((value as { length?: number } | null)?.length ?? 8), 0);
}
