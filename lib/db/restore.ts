import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '@/lib/data/input-error';
import { newBackupFile } from './backup-files';
import { backUp, flush } from './backups';
import { postgresUrl } from './connection';
import { backupFolder, databaseFile, dataFolder } from './data-folder';
import { openEngine, type Engine } from './engines/engine';
import { APPLICATION_ID, isDamage, migrateFile, using, versionOf } from './engines/sqlite';
import { readMigrations, type Migration } from './installation';
import { knownVersion } from './migrate';
import { explained } from './storage-error';

/** They say which backups hold whom, which stays true whatever is restored. */
const LEDGERS = ['Erasure', 'Backup'];

const BROUGHT_BACK = `SELECT count(*) FROM (SELECT DISTINCT "courseId", pseudonym FROM "Erasure") e
  WHERE CASE WHEN pseudonym IS NULL THEN e."courseId" IN (SELECT id FROM "Course")
  ELSE EXISTS (SELECT 1 FROM "Student" s WHERE s."courseId" = e."courseId" AND s.pseudonym = e.pseudonym) END`;

/**
 * Replaces all data with a backup's. Resolves to where the data is, where what it replaced is kept, and how many
 * erasures it has undone.
 */
export async function restore(backup: string): Promise<{ place: string; replaced?: string; erased: number }> {
  const [engine, migrations] = [await openEngine(), readMigrations()];
  const lock = await engine.lock();
  const copy = path.join(dataFolder(), 'restoring.db');
  try {
    await copyChecked(backup, copy, migrations.length);
    const replaced = await keepPresent(engine, migrations);
    const erased = await using(new Database(copy), (database) => {
      migrateFile(database, migrations);
      // A sign-in or link that has been ended since must not work again.
      database.exec('DELETE FROM "Session"; DELETE FROM "Verification"');
      if (replaced?.whole && versionOf(replaced.file) === migrations.length) {
        database.prepare('ATTACH ? AS present').run(replaced.file);
        for (const name of LEDGERS)
          database.exec(`INSERT OR IGNORE INTO "${name}" SELECT * FROM present."${name}"`);
      }
      return Number(database.prepare(BROUGHT_BACK).pluck().get());
    });
    flush(copy);
    await engine.replaceWith(copy, migrations);
    return { place: engine.place, replaced: replaced?.file, erased };
  } catch (error) {
    throw explained(error);
  } finally {
    fs.rmSync(copy, { force: true });
    await lock.close();
  }
}

async function copyChecked(backup: string, copy: string, latest: number): Promise<void> {
  if (!fs.statSync(backup, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no file ${backup}.`);
  fs.writeFileSync(copy, '', { mode: 0o600 });
  try {
    await using(new Database(backup, { readonly: true }), (database) => {
      const pragma = (name: string) => database.pragma(name, { simple: true });
      if (pragma('application_id') !== APPLICATION_ID)
        throw new InputError(`${backup} is not a Misstep backup.`);
      if (Number(pragma('user_version')) > latest) {
        throw new InputError(`${backup} was written by a newer Misstep. Upgrade to restore it.`);
      }
      if (pragma('integrity_check') !== 'ok')
        throw new InputError(`${backup} is damaged. Nothing was changed.`);
      database.prepare('VACUUM INTO ?').run(copy);
    });
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    const cause = isDamage(error)
      ? 'is damaged, or is not a Misstep backup'
      : `cannot be copied (${error.message})`;
    throw new InputError(`${backup} ${cause}. Nothing was changed.`);
  }
}

/** A damaged file cannot be backed up, and is the usual reason to restore: it is kept as it is. */
async function keepPresent(engine: Engine, migrations: Migration[]) {
  if (postgresUrl()) await knownVersion(engine, migrations.length);
  try {
    if ((await engine.version()) === 0) return undefined;
    return { file: await backUp('before-restore'), whole: true };
  } catch (error) {
    if (!isDamage((error as Error).cause)) throw error;
    const file = newBackupFile('before-restore', new Date());
    fs.mkdirSync(backupFolder(), { recursive: true, mode: 0o700 });
    fs.copyFileSync(databaseFile(), file);
    return { file, whole: false };
  }
}
