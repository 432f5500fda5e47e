import fs from 'node:fs';
import Database from 'better-sqlite3';
import { InputError } from '@/lib/data/input-error';
import { databaseFile, dataFolder, lockDataFolder, openPrivately } from '@/lib/store/db/data-folder';
import type { Migration } from '@/lib/store/db/installation';
import type { DatabaseEngine } from './engine';

/** "Mstp", in the file's header. */
export const APPLICATION_ID = 0x4d737470;

export function sqlite(): DatabaseEngine {
  const file = databaseFile();
  return {
    place: dataFolder(),
    version: () => Promise.resolve(fs.existsSync(file) ? versionOf(file) : 0),
    migrate: (migrations) =>
      using(openPrivately(file), (database) => {
        database.pragma('journal_mode = WAL');
        migrateFile(database, migrations);
      }),
    // Unlike a copy of the file, this takes no free page along, with whatever was deleted from it.
    snapshot: (target) =>
      using(
        new Database(file, { readonly: true }),
        (database) => void database.prepare('VACUUM INTO ?').run(target),
      ),
    async replaceWith(snapshot, migrations) {
      for (const side of ['-wal', '-shm']) fs.rmSync(file + side, { force: true });
      fs.renameSync(snapshot, file);
      await this.migrate(migrations);
    },
    lock: () => Promise.resolve(lockDataFolder()),
  };
}

export async function using<Result>(
  database: Database.Database,
  work: (database: Database.Database) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

function versionOf(file: string): number {
  let database;
  try {
    database = new Database(file, { readonly: true });
    return Number(database.pragma('user_version', { simple: true }));
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    const words = isDamage(error)
      ? 'is damaged. "misstep restore" brings back a backup.'
      : `cannot be opened (${error.message}). Even to read it, this user must be able to write to its folder.`;
    throw new InputError(`${file} ${words}`, { cause: error });
  } finally {
    database?.close();
  }
}

/** Uploads and half-written imports name students whom no import lists, so no erasure could say that this holds them. */
export function dropUnimported(snapshot: string): Promise<void> {
  return using(new Database(snapshot), (database) => {
    const { changes: uploads } = database.prepare('DELETE FROM "Upload"').run();
    const { changes: imports } = database.prepare('DELETE FROM "Import" WHERE version IS NULL').run();
    if (imports > 0)
      database.exec('DELETE FROM "Student" WHERE id NOT IN (SELECT "studentId" FROM "History")');
    if (uploads + imports > 0) database.exec('VACUUM');
  });
}

export function isDamage(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_(NOTADB|CORRUPT)/.test(error.code);
}

export function migrateFile(database: Database.Database, migrations: Migration[]): void {
  // Rebuilding a table drops the old one, which must not cascade.
  database.pragma('foreign_keys = OFF');
  for (let i = Number(database.pragma('user_version', { simple: true })); i < migrations.length; i++) {
    database.transaction(() => {
      database.exec(migrations[i].sqlite);
      database.pragma(`application_id = ${APPLICATION_ID}`);
      database.pragma(`user_version = ${i + 1}`);
    })();
  }
}
