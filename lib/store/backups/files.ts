// What backups there are. Those in the data folder are known by their names, and the others by a table.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { numberSetting } from '@/lib/runtime/settings';
import { AccessError, requireAdministrator, type Actor } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import { backupFolder } from '@/lib/store/db/data-folder';

export type Occasion = 'daily' | 'before-upgrade' | 'before-restore' | 'manual' | 'uploaded';

export interface BackupFile {
  /** Identifies it in a page's address. */
  id: string;
  file: string;
  occasion: Occasion;
  createdAt: Date;
  /** Undefined for one made by hand, which Misstep never deletes. */
  expiresAt?: Date;
  /** Undefined once it has been moved or deleted. */
  bytes?: number;
}

export const DAY_MS = 86_400_000;
const USUAL_DAYS = 14;
const NAME =
  /^misstep-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3}Z)-(daily|before-upgrade|before-restore|manual|uploaded)\.db$/;

/** For how long automatic backups are kept. At 0 no daily one is made. */
export function backupDays(): number {
  return numberSetting('MISSTEP_BACKUP_DAYS') ?? USUAL_DAYS;
}

export function newBackupFile(occasion: Occasion, time: Date, folder = backupFolder()): string {
  return path.join(folder, `misstep-${time.toISOString().replaceAll(':', '')}-${occasion}.db`);
}

export const idOfBackup = (file: string) => hash('sha256', file).slice(0, 16);

export function backupsInFolder(): BackupFile[] {
  const names = fs.existsSync(backupFolder()) ? fs.readdirSync(backupFolder()) : [];
  // The safety copies are made, and so must expire, even where daily backups are off.
  const lifetime = (backupDays() || USUAL_DAYS) * DAY_MS;
  return names.flatMap((name) => {
    const [, hour, minute, second, occasion] = NAME.exec(name) ?? [];
    if (!occasion) return [];
    const createdAt = new Date(`${hour}:${minute}:${second}`);
    const expiresAt =
      occasion === 'manual' || occasion === 'uploaded' ? undefined : new Date(createdAt.getTime() + lifetime);
    return described({
      file: path.join(backupFolder(), name),
      occasion: occasion as Occasion,
      createdAt,
      expiresAt,
    });
  });
}

/** Newest first. */
export async function allBackups(): Promise<BackupFile[]> {
  const elsewhere = await read().backup.findMany({ omit: { id: true } });
  return [...backupsInFolder(), ...elsewhere.map((row) => described({ ...row, occasion: 'manual' }))].sort(
    (a, b) => b.createdAt.getTime() - a.createdAt.getTime(),
  );
}

/** Only one that is listed can be reached by its id. */
export async function findBackup(actor: Actor, id: string): Promise<BackupFile> {
  requireAdministrator(actor);
  const backup = (await allBackups()).find((each) => each.id === id && each.bytes !== undefined);
  if (!backup) throw new AccessError('This backup is no longer there.');
  return backup;
}

function described(backup: Omit<BackupFile, 'id'>): BackupFile {
  return {
    ...backup,
    id: idOfBackup(backup.file),
    bytes: fs.existsSync(backup.file) ? fs.statSync(backup.file).size : undefined,
  };
}
