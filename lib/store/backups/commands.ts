// The dashboard leaves backups and restores to the command line's own commands. In its process they would hold up
// every page, since SQLite copies and checks a file in one blocking call.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { requireAdministrator, type Actor } from '@/lib/store/accounts/access';
import { programFolder } from '@/lib/store/db/installation';
import { findBackup } from './files';

export async function backUpNow(actor: Actor): Promise<void> {
  requireAdministrator(actor);
  const { stdout } = await misstep('backup');
  log('backup made', { occasion: 'manual', file: stdout.trim(), by: actor.id });
}

export async function restoreFromList(actor: Actor, backupId: string, courseIds: string[]): Promise<void> {
  const { file } = await findBackup(actor, backupId);
  if (courseIds.length === 0) throw new InputError('Tick the courses to restore first.');
  await misstep('restore', ...courseIds.map((id) => `--course=${id}`), '--', file);
  for (const course of courseIds) log('course restored', { course, file, by: actor.id });
}

async function misstep(...args: string[]) {
  try {
    return await promisify(execFile)(process.execPath, [
      path.join(programFolder(), 'dist', 'main.js'),
      ...args,
    ]);
  } catch (error) {
    const refusal = /^error: (.*)/ms.exec((error as { stderr?: string }).stderr ?? '')?.[1];
    throw refusal ? new InputError(refusal) : error;
  }
}
