import { InputError } from '@/lib/data/input-error';
import { updateLedger } from './backups/ledger';
import { backUp } from './backups/make';
import { clearWorkingFiles } from './backups/working-files';
import { read, write } from './connection';
import { openEngine, type Engine } from './engines/engine';
import { readMigrations } from './installation';
import { log } from './log';
import { upgradeCourses } from './upgrade';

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

/** For all but the dashboard, which alone migrates. */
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

export async function knownVersion(engine: Engine, latest: number): Promise<number> {
  const version = await engine.version();
  if (version <= latest) return version;
  throw new InputError(`The data in ${engine.place} was written by a newer Misstep. Upgrade to open it.`);
}
