import fs from 'node:fs';
import Database from 'better-sqlite3';
import { InputError } from '@/lib/data/input-error';
import { APPLICATION_ID, isDamage, using } from '@/lib/store/db/engines/sqlite';
import { readMigrations } from '@/lib/store/db/installation';

/** Hands a file to `work` only if it is a backup that this version can read. `name` is what messages call it. */
export async function checkBackup(file: string, name: string, work: (backup: Database.Database) => void) {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no file ${name}.`);
  try {
    await using(new Database(file, { readonly: true }), (backup) => {
      const pragma = (setting: string) => Number(backup.pragma(setting, { simple: true }));
      if (pragma('application_id') !== APPLICATION_ID)
        throw new InputError(`${name} is not a Misstep backup.`);
      if (pragma('user_version') > readMigrations().length)
        throw new InputError(`${name} was written by a newer Misstep. Upgrade to open it.`);
      work(backup);
    });
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    const cause = isDamage(error)
      ? 'is damaged, or is not a Misstep backup'
      : `cannot be copied (${error.message})`;
    throw new InputError(`${name} ${cause}. Nothing was changed.`);
  }
}
