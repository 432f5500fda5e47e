import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Database from 'better-sqlite3';
import { afterAll } from 'vitest';
import { scratchDatabase } from '@/tests/harness/scratch-database';

// Importing this points a test file at an empty database and data folder of its own.
const parent = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-test-'));
const database = await scratchDatabase();
Object.assign(process.env, { MISSTEP_DATA_DIR: path.join(parent, 'data'), DATABASE_URL: database.url });
afterAll(async () => {
  await database.drop();
  fs.rmSync(parent, { recursive: true, force: true, maxRetries: 3 });
});

/** A path beside the data folder. */
export const scratch = (name) => path.join(parent, name);

export function misstep(args, env = {}) {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      ['bin/misstep.js', ...args],
      { env: { ...process.env, ...env } },
      (error, out, notes) => resolve({ code: error?.code ?? 0, out: out.trim(), notes }),
    ),
  );
}

/** The rows of each table of an SQLite file. */
export function rowsIn(file) {
  const database = new Database(file, { readonly: true });
  const names = database
    .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`)
    .pluck()
    .all();
  const tables = Object.fromEntries(
    names.map((name) => [name, database.prepare(`SELECT * FROM "${name}"`).all()]),
  );
  database.close();
  return tables;
}
