// The commands for whoever maintains an installation.
import { constants } from 'node:os';
import { createInterface } from 'node:readline/promises';
import { InputError } from '@/lib/data/input-error';
import { examples, quote } from '@/lib/formats/wording';
import { shellWord } from '@/lib/formats/writers/commands';
import { LOCAL_HOST } from '@/lib/runtime/local-host';
import { LINK_DAYS, linkForEmail } from '@/lib/store/accounts/password-links';
import { backUp } from '@/lib/store/backups/make';
import { restore } from '@/lib/store/backups/restore';
import { restoreCourses } from '@/lib/store/backups/restore-course';
import { openEngine } from '@/lib/store/db/engines/open-engine';
import { readMigrations } from '@/lib/store/db/installation';
import { knownVersion, requireCurrent } from '@/lib/store/db/migrate';
import { lastAddress } from './start';

export async function backUpTo(to?: string): Promise<void> {
  endOnInterrupt();
  const engine = await openEngine();
  if ((await knownVersion(engine, readMigrations().length)) === 0) {
    throw new InputError(`There is no data in ${engine.place} to back up.`);
  }
  console.log(await backUp('manual', { to }));
}

export async function restoreFrom(file: string, { course }: { course?: string[] }): Promise<void> {
  if (!course) await confirmWholeRestore(file);
  endOnInterrupt();
  const lines = course ? await restoreSome(file, course) : await restoreAll(file);
  console.error(lines.filter(Boolean).join('\n'));
}

async function restoreAll(file: string) {
  const { place, accountsKept, erasedCourses, ...outcome } = await restore(file);
  return [
    `Restored ${file} into ${place}. Every course is as it was in that backup, and everyone has to sign in again.`,
    accountsKept
      ? 'Accounts, passwords and roles are as they were before this restore.'
      : 'Nothing here knows of later changes to its accounts, so they are as in the backup. Check them, and erase again whoever has been erased elsewhere since.',
    ...erasedCourses.map(
      ({ id, name }) =>
        `The course ${quote(name)} has been erased since, and was left out. To bring it back: misstep restore ${shellWord(file)} --course ${id}`,
    ),
    ...aftermath(outcome),
  ];
}

async function restoreSome(file: string, courses: string[]) {
  await requireCurrent();
  const { names, ...outcome } = await restoreCourses(file, courses);
  return [`Restored ${examples(names, 20)}. No other course has changed.`, ...aftermath(outcome)];
}

function aftermath({ erasedStudents, replaced }: { erasedStudents: number; replaced?: string }) {
  return [
    erasedStudents > 0 && `Students left out because they have been erased since: ${erasedStudents}.`,
    replaced && `What was there before is kept in ${replaced}`,
  ];
}

/** Confirms only at a terminal, so that scripts are not blocked. */
async function confirmWholeRestore(file: string): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const question = `This takes every course back to how it was in ${file}. "--course NAME" restores one alone. Go on? [y/N] `;
  const answer = await terminal.question(question).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new InputError('Nothing was changed.');
}

/** By default, a signal would end the process before it could delete its working copy. */
function endOnInterrupt(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

export async function resetPassword(email: string): Promise<void> {
  await requireCurrent();
  const link = await linkForEmail(email);
  const address = lastAddress();
  const where = LOCAL_HOST.test(new URL(address).host) ? ', and opens only on this computer' : '';
  console.error(`This link sets a new password. It works once, within ${LINK_DAYS} days${where}:`);
  console.log(address + link);
}
