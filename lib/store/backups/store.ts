import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { requireAdministrator, type Actor } from '@/lib/store/accounts/access';
import { backupFolder } from '@/lib/store/db/data-folder';
import { checkBackup } from './check';
import { findBackup, idOfBackup, newBackupFile } from './files';
import { deletingAfter } from './working-files';

export const PARTIAL = '.partial';

/** Keeps a backup that was sent to the dashboard among the others, so that an erasure can name it. */
export async function storeBackup(actor: Actor, bytes: AsyncIterable<Uint8Array>): Promise<string> {
  requireAdministrator(actor);
  const file = newBackupFile('uploaded', new Date());
  await writeBackup(file, async (partial) => {
    await fs.promises.writeFile(partial, bytes);
    await checkBackup(partial, 'This file', () => undefined);
  });
  log('backup uploaded', { file, by: actor.id });
  return idOfBackup(file);
}

/** Deletes a backup in Misstep's own folder. One written elsewhere is left for whoever made it to delete. */
export async function deleteBackup(actor: Actor, id: string): Promise<void> {
  const { file } = await findBackup(actor, id);
  if (path.dirname(file) !== backupFolder())
    throw new InputError(`Delete ${file} on the machine that has it.`);
  fs.rmSync(file);
  log('backup deleted', { file, by: actor.id });
}

/** Under another name until it is whole, so that no broken file passes for a backup. */
export async function writeBackup(file: string, fill: (partial: string) => Promise<void>): Promise<void> {
  const partial = file + PARTIAL;
  await deletingAfter(partial, async () => {
    if (path.dirname(file) === backupFolder()) fs.mkdirSync(backupFolder(), { recursive: true, mode: 0o700 });
    fs.writeFileSync(partial, '', { mode: 0o600 });
    await fill(partial);
    flush(partial);
    fs.renameSync(partial, file);
  }).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`The backup could not be written to ${file} (${causeOf(error)}).`, { cause: error });
  });
}

/** Keeps only the end of Prisma's message, which is the database's own. */
export const causeOf = (error: unknown) => (error as Error).message.trim().split('\n').at(-1) ?? '';

export function flush(file: string): void {
  const descriptor = fs.openSync(file, 'r+');
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}
