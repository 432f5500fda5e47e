import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { databaseFile, openPrivately } from './data-folder';

/** Creates the database or brings it up to date. SQLite's `user_version` counts the migrations applied. */
export function migrate(migrationsFolder: string): void {
  const migrations = fs.readdirSync(migrationsFolder).sort();
  const database = openPrivately(databaseFile());
  try {
    const applied = Number(database.pragma('user_version', { simple: true }));
    if (applied > migrations.length) {
      throw new InputError(`${databaseFile()} was written by a newer Misstep. Upgrade to open it.`);
    }
    database.pragma('journal_mode = WAL');
    // Rebuilding a table drops the old one, which must not cascade.
    database.pragma('foreign_keys = OFF');
    for (let i = applied; i < migrations.length; i++) {
      database.transaction(() => {
        database.exec(fs.readFileSync(path.join(migrationsFolder, migrations[i], 'migration.sql'), 'utf8'));
        database.pragma(`user_version = ${i + 1}`);
      })();
    }
  } finally {
    database.close();
  }
}
