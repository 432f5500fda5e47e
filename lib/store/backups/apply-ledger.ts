// Makes a backup's working copy forget whatever has been taken away since the backup was made.
import { json, type Transaction } from '@/lib/store/db/connection';
import { recordsOfErasure, removeRecords } from '@/lib/store/privacy/remove-records';
import {
  isOutdated,
  isSameInstallation,
  ledgerIn,
  mergeLedgers,
  type Accounts,
  type CourseAccess,
  type Ledger,
} from './ledger';

/**
 * Erases again each student who has been erased. Resolves to how many the copy held. Each import of an archive keeps
 * its pseudonyms, so the course `archivedId` loses a student who was erased from any of those.
 */
export async function eraseStudentsAgain(
  copy: Transaction,
  ledger: Ledger,
  archivedId?: string,
): Promise<number> {
  let erased = 0;
  for (const listed of mergeLedgers(await ledgerIn(copy), ledger).erasures) {
    const erasure = { ...listed, courseId: archivedId ?? listed.courseId };
    const records = erasure.pseudonym && !erasure.restoredAt ? await recordsOfErasure(copy, erasure) : [];
    if (records.length === 0) continue;
    await removeRecords(copy, erasure.userId, erasure.courseId, records);
    erased++;
  }
  return erased;
}

/** Gives the copy the lists of erasures and backups, and erases courses again. Resolves to those that it held. */
export async function eraseCoursesAgain(copy: Transaction, ledger: Ledger) {
  const { erasures, backups } = mergeLedgers(await ledgerIn(copy), ledger);
  await copy.erasure.deleteMany();
  await copy.erasure.createMany({
    data: erasures.map(({ records, ...row }) => ({
      ...row,
      records: records ? json(records as string[]) : undefined,
    })),
  });
  await copy.backup.deleteMany();
  await copy.backup.createMany({ data: backups });

  const erased = erasures.filter(({ pseudonym, restoredAt }) => !pseudonym && !restoredAt);
  const where = { id: { in: erased.map(({ courseId }) => courseId) } };
  const courses = await copy.course.findMany({ where, select: { id: true, name: true } });
  await copy.course.deleteMany({ where });
  return courses;
}

/** Gives the copy today's accounts, passwords and roles. False if the ledger knows of none later than the copy's. */
export async function renewAccounts(copy: Transaction, ledger: Ledger): Promise<boolean> {
  const own = (await ledgerIn(copy)).accounts.at(0);
  const present = own && ledger.accounts.find((list) => isSameInstallation(list, own));
  if (!present || isOutdated(present, own)) return false;

  await copy.user.deleteMany();
  for (const { accounts, ...user } of present.users) {
    await copy.user.create({ data: user });
    await copy.account.createMany({ data: accounts });
  }
  for (const then of own.courses)
    await grantAccess(copy, present, then, present.courses.find(({ id }) => id === then.id) ?? then);
  return true;
}

/**
 * A class may have been renamed since and its name given to another, so none is granted by the ledger's word alone:
 * a teacher has those that they had `then` and still have.
 */
async function grantAccess(copy: Transaction, { users }: Accounts, then: CourseAccess, now: CourseAccess) {
  const roles = now.roles.filter(({ userId }) => users.some(({ id }) => id === userId));
  await copy.role.createMany({ data: roles });
  if (now.hasHadClasses) await copy.course.update({ where: { id: then.id }, data: { hasHadClasses: true } });
  for (const { id: classId, name, teachers } of then.classes) {
    const same =
      now.classes.find(({ id }) => id === classId) ?? now.classes.find((each) => each.name === name);
    const still = teachers.filter(
      ({ userId }) =>
        roles.some((role) => role.userId === userId && role.name === 'teacher') &&
        same?.teachers.some((teacher) => teacher.userId === userId),
    );
    await copy.teacher.createMany({ data: still.map(({ userId }) => ({ userId, classId })) });
  }
}
