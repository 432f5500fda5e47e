import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { read, write } from '@/lib/store/db/connection';
import { backupFolder } from '@/lib/store/db/data-folder';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { dropUnimported } from '@/lib/store/db/engines/sqlite';
import { readMigrations } from '@/lib/store/db/installation';
import { backupDays, backupsInFolder, DAY_MS, newBackupFile, type Occasion } from './files';
import { causeOf, PARTIAL, writeBackup } from './store';
import { sweepWorkingFiles } from './working-files';

const HOUR_MS = DAY_MS / 24;

/** Writes everything to one SQLite file, whichever the database, and resolves to its path. `to` is a file or folder. */
export async function backUp(
  occasion: Occasion,
  { to = backupFolder(), migrations = readMigrations() } = {},
): Promise<string> {
  const createdAt = new Date();
  const isFolder =
    to === backupFolder() || (fs.existsSync(to) ? fs.statSync(to).isDirectory() : /[/\\]$/.test(to));
  const file = path.resolve(isFolder ? newBackupFile(occasion, createdAt, to) : to);
  if (fs.existsSync(file)) throw new InputError(`${file} exists already. Name another file.`);

  const engine = await openEngine();
  await writeBackup(file, async (partial) => {
    await engine.snapshot(partial, migrations);
    await dropUnimported(partial);
  });
  if (!backupsInFolder().some((backup) => backup.file === file)) {
    await write((tx) => tx.backup.create({ data: { file, createdAt } })).catch((error: unknown) => {
      throw new InputError(
        `The backup is in ${file}, but no erasure will name it: Misstep could not note it in ${engine.place} (${causeOf(error)}).`,
      );
    });
  }
  if (occasion !== 'manual') log('backup made', { occasion, file });
  return file;
}

/** Also deletes the automatic backups that have expired, and what an interrupted backup or restore left. */
export async function backUpDaily(): Promise<void> {
  sweepWorkingFiles();
  for (const { file, expiresAt } of backupsInFolder()) {
    if (!expiresAt || expiresAt > new Date()) continue;
    fs.rmSync(file);
    log('backup expired', { file });
  }
  for (const name of fs.existsSync(backupFolder()) ? fs.readdirSync(backupFolder()) : []) {
    const file = path.join(backupFolder(), name);
    if (name.includes(PARTIAL) && Date.now() - fs.statSync(file).mtimeMs > HOUR_MS) fs.rmSync(file);
  }

  const made = backupsInFolder().some(
    ({ occasion, createdAt }) => occasion === 'daily' && Date.now() - createdAt.getTime() < DAY_MS,
  );
  if (!made && backupDays() > 0 && (await read().course.count()) > 0) await backUp('daily');
}
