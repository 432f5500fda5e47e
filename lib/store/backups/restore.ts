import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '@/lib/data/input-error';
import { postgresUrl } from '@/lib/store/db/connection';
import { backupFolder, databaseFile } from '@/lib/store/db/data-folder';
import type { DatabaseEngine } from '@/lib/store/db/engines/engine';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { isDamage } from '@/lib/store/db/engines/sqlite';
import { readMigrations } from '@/lib/store/db/installation';
import { knownVersion } from '@/lib/store/db/migrate';
import { explained } from '@/lib/store/db/storage-error';
import { eraseCoursesAgain, eraseStudentsAgain, renewAccounts } from './apply-ledger';
import { backupsInFolder, newBackupFile } from './files';
import { ledgerIn, mergeLedgers, saveLedger, storedLedger, type Ledger } from './ledger';
import { backUp } from './make';
import { flush } from './store';
import { openUpgraded, withCopyOf } from './working-copy';
import { clearWorkingFiles } from './working-files';

export interface Restored {
  /** Where the data is, and where what it replaced is kept. */
  place: string;
  replaced?: string;
  /** False where the accounts are the backup's own, because no later ones are known here. */
  accountsKept: boolean;
  /** What the backup held that has been erased since, and so was left out. */
  erasedStudents: number;
  erasedCourses: { id: string; name: string }[];
}

/** Replaces all data with a backup's, less what has been erased since, and keeps today's accounts. */
export async function restore(backup: string): Promise<Restored> {
  const [engine, migrations] = [await openEngine(), readMigrations()];
  const lock = await engine.lock();
  try {
    clearWorkingFiles();
    if (postgresUrl()) await knownVersion(engine, migrations.length);
    return await withCopyOf(backup, async (copy) => {
      const replaced = await keepPresent(engine);
      const ledger = await latestLedger();
      const outcome = await openUpgraded(copy, async (db) => {
        // A sign-in or link that has been ended since must not work again.
        await db.session.deleteMany();
        await db.verification.deleteMany();
        const accountsKept = await renewAccounts(db, ledger);
        const erasedCourses = await eraseCoursesAgain(db, ledger);
        const erasedStudents = await eraseStudentsAgain(db, ledger);
        await db.$executeRaw`VACUUM`;
        saveLedger(mergeLedgers(await ledgerIn(db), ledger));
        return { accountsKept, erasedCourses, erasedStudents };
      });
      flush(copy);
      await heedInterrupt();
      await engine.replaceWith(copy, migrations);
      return { place: engine.place, replaced, ...outcome };
    });
  } catch (error) {
    throw explained(error);
  } finally {
    await lock.close();
  }
}

/** SQLite's work blocks the thread, so a Ctrl-C is only seen at a pause. This one comes before the point of no return. */
export function heedInterrupt(): Promise<void> {
  return setTimeout(10);
}

/** A damaged file cannot be backed up, and is the usual reason to restore: it is kept as it is. */
async function keepPresent(engine: DatabaseEngine): Promise<string | undefined> {
  try {
    return (await engine.version()) === 0 ? undefined : await backUp('before-restore');
  } catch (error) {
    if (!isDamage((error as Error).cause)) throw error;
    const file = newBackupFile('before-restore', new Date());
    fs.mkdirSync(backupFolder(), { recursive: true, mode: 0o700 });
    fs.copyFileSync(databaseFile(), file);
    return file;
  }
}

/** The stored ledger, joined with what the newest readable backup records. */
async function latestLedger(): Promise<Ledger> {
  const newestFirst = backupsInFolder()
    .filter(({ occasion }) => occasion !== 'uploaded')
    .sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
  for (const { file, occasion } of newestFirst) {
    const known = await withCopyOf(file, (copy) => openUpgraded(copy, ledgerIn)).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    // An older backup must not win a tie against the ledger.
    const isPresent = file === newestFirst[0].file && occasion === 'before-restore';
    if (known) return isPresent ? mergeLedgers(storedLedger(), known) : mergeLedgers(known, storedLedger());
  }
  return storedLedger();
}
