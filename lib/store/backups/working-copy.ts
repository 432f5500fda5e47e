import Database from 'better-sqlite3';
import { InputError } from '@/lib/data/input-error';
import { withSqliteFile, type Transaction } from '@/lib/store/db/connection';
import { migrateFile, using } from '@/lib/store/db/engines/sqlite';
import { readMigrations } from '@/lib/store/db/installation';
import { upgradeCourses } from '@/lib/store/db/upgrade-courses';
import { checkBackup } from './check';
import { withWorkingFile } from './working-files';

/** Gives `work` a sound copy of a backup, which it may change or use up. `name` is what messages call the backup. */
export function withCopyOf<Result>(backup: string, work: (copy: string) => Promise<Result>, name = backup) {
  return withWorkingFile(async (copy) => {
    await checkBackup(backup, name, (database) => {
      if (database.pragma('integrity_check', { simple: true }) !== 'ok')
        throw new InputError(`${name} is damaged. Nothing was changed.`);
      database.prepare('VACUUM INTO ?').run(copy);
    });
    return work(copy);
  });
}

/** Brings a working file of any release up to date, as a start does the database, and opens it. */
export async function openUpgraded<Result>(
  file: string,
  work: (db: Transaction) => Promise<Result>,
): Promise<Result> {
  await using(new Database(file), (database) => migrateFile(database, readMigrations()));
  return withSqliteFile(file, async (db) => {
    await upgradeCourses(db, (step) => step(db));
    return work(db);
  });
}
