import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { backupDays, backupsInFolder, DAY_MS, newBackupFile, type Occasion } from './backup-files';
import { read, write } from './connection';
import { backupFolder } from './data-folder';
import { openEngine } from './engines/engine';
import { dropUnimported } from './engines/sqlite';
import { readMigrations } from './installation';
import { log } from './log';

const PARTIAL = '.partial';
const HOUR_MS = DAY_MS / 24;

/** Writes everything to one SQLite file, whichever the database, and resolves to its path. `to` is a file or folder. */
export async function backUp(
  occasion: Occasion,
  { to = backupFolder(), migrations = readMigrations() } = {},
): Promise<string> {
  const createdAt = new Date();
  if (to === backupFolder()) fs.mkdirSync(to, { recursive: true, mode: 0o700 });
  const isFolder = fs.statSync(to, { throwIfNoEntry: false })?.isDirectory() ?? /[/\\]$/.test(to);
  const file = path.resolve(isFolder ? newBackupFile(occasion, createdAt, to) : to);
  if (fs.existsSync(file)) throw new InputError(`${file} exists already. Name another file.`);

  const engine = await openEngine();
  // Under another name until it is whole, so that no broken file passes for a backup.
  const partial = file + PARTIAL;
  try {
    fs.writeFileSync(partial, '', { mode: 0o600 });
    await engine.snapshot(partial, migrations);
    await dropUnimported(partial);
    flush(partial);
    fs.renameSync(partial, file);
  } catch (error) {
    if (fs.existsSync(partial)) fs.rmSync(partial);
    throw new InputError(`The backup could not be written to ${file} (${(error as Error).message}).`, {
      cause: error,
    });
  }
  const listed = backupsInFolder().some((backup) => backup.file === file);
  if (!listed) await write((tx) => tx.backup.create({ data: { file, createdAt } }));
  if (occasion !== 'manual') log('backup made', { occasion, file });
  return file;
}

/** Also deletes the automatic backups that have expired, and what an interrupted one left. */
export async function backUpDaily(): Promise<void> {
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

export function flush(file: string): void {
  const descriptor = fs.openSync(file, 'r+');
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}
