import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import envPaths from 'env-paths';
import { InputError } from '@/lib/data/input-error';

export function dataFolder(): string {
  return path.resolve(process.env.MISSTEP_DATA_DIR || envPaths('misstep', { suffix: '' }).data);
}

export function databaseFile(): string {
  return path.join(dataFolder(), 'misstep.db');
}

export function backupFolder(): string {
  return path.join(dataFolder(), 'backups');
}

/** Opens an SQLite file that only its owner can read. SQLite gives its side files the same permissions. */
export function openPrivately(file: string, options?: Database.Options): Database.Database {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    if (!fs.existsSync(file)) fs.writeFileSync(file, '', { mode: 0o600, flag: 'a' });
    fs.accessSync(file, fs.constants.W_OK);
  } catch (error) {
    throw new InputError(
      `Misstep cannot keep its data in ${dataFolder()} (${(error as Error).message}). Name another folder in MISSTEP_DATA_DIR.`,
    );
  }
  return new Database(file, options);
}

/** Keeps a second dashboard off this folder. The system lets go of the lock however the process ends. */
export function lockDataFolder(): { close(): void } {
  const lock = openPrivately(path.join(dataFolder(), 'misstep.lock'), { timeout: 0 });
  try {
    // A journal on disk would keep Misstep from starting on a full one.
    return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') {
      throw new InputError(`Misstep is already running on the data in ${dataFolder()}.`);
    }
    throw error;
  }
}

/** What signs the sign-in cookies. It stays out of the database, so that no backup can be used to forge one. */
export function signingSecret(): string {
  const file = path.join(dataFolder(), 'secret');
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) {
    fs.mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
    fs.writeFileSync(file, randomBytes(32).toString('hex'), { mode: 0o600 });
  }
  return fs.readFileSync(file, 'utf8');
}
