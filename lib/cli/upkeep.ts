// The commands of whoever looks after an installation.
import { InputError } from '@/lib/data/input-error';
import { backUp } from '@/lib/db/backups';
import { openEngine } from '@/lib/db/engines/engine';
import { readMigrations } from '@/lib/db/installation';
import { LINK_DAYS, linkForEmail } from '@/lib/db/links';
import { knownVersion, requireCurrent } from '@/lib/db/migrate';
import { restore } from '@/lib/db/restore';
import { lastAddress } from './start';

export async function backUpTo(to?: string): Promise<void> {
  const engine = await openEngine();
  if ((await knownVersion(engine, readMigrations().length)) === 0) {
    throw new InputError(`There is no data in ${engine.place} to back up.`);
  }
  console.log(await backUp('manual', { to }));
}

export async function restoreFrom(file: string): Promise<void> {
  const { place, replaced, erased } = await restore(file);
  const lines = [
    `Restored ${file} into ${place}. Everyone has to sign in again.`,
    replaced && `What was there before is kept in ${replaced}`,
    erased > 0 &&
      `Erased students or courses that this brought back: ${erased}. Erase them again under Administration, Backups and erasures.`,
  ];
  console.error(lines.filter(Boolean).join('\n'));
}

export async function resetPassword(email: string): Promise<void> {
  await requireCurrent();
  const link = await linkForEmail(email);
  console.error(`This link sets a new password. It works once, within ${LINK_DAYS} days:`);
  console.log(lastAddress() + link);
}
