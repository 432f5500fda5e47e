import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { updateLedger } from '@/lib/store/backups/ledger';
import { backUp } from '@/lib/store/backups/make';
import { clearWorkingFiles } from '@/lib/store/backups/working-files';
import { read, write } from './connection';
import type { DatabaseEngine } from './engines/engine';
import { openEngine } from './engines/open-engine';
import { readMigrations } from './installation';
import { upgradeCourses } from './upgrade-courses';

/** Creates the database, or backs it up and brings it up to date. */
export async function migrate(migrations = readMigrations()): Promise<void> {
  const engine = await openEngine();
  const version = await knownVersion(engine, migrations.length);
  if (version > 0 && version < migrations.length) {
    await backUp('before-upgrade', { migrations });
    log('upgrading the database', { from: version, to: migrations.length });
  }
  await engine.migrate(migrations);
  await upgradeCourses(read(), write);
  await updateLedger();
  clearWorkingFiles();
}

/** Refuses a database that needs migrating. Only the dashboard migrates, so every other process calls this. */
export async function requireCurrent(): Promise<void> {
  const [engine, latest] = [await openEngine(), readMigrations().length];
  const version = await knownVersion(engine, latest);
  if (version === 0) throw new InputError(`There is no data in ${engine.place}. Start the dashboard first.`);
  if (version < latest) {
    throw new InputError(
      `The data in ${engine.place} is from an older Misstep. Start the dashboard to upgrade it.`,
    );
  }
}

export async function knownVersion(engine: DatabaseEngine, latest: number): Promise<number> {
  const version = await engine.version();
  if (version <= latest) return version;
  throw new InputError(`The data in ${engine.place} was written by a newer Misstep. Upgrade to open it.`);
}
