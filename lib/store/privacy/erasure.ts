import { log, logFault } from '@/lib/runtime/log';
import { AccessError, authorize, type Actor } from '@/lib/store/accounts/access';
import { recordsIn } from '@/lib/store/backups/contents';
import { allBackups, type BackupFile } from '@/lib/store/backups/files';
import { updateLedger } from '@/lib/store/backups/ledger';
import { sweepWorkingFiles } from '@/lib/store/backups/working-files';
import { forgetCourse } from '@/lib/store/course/snapshot';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import type { Student } from '@/lib/store/db/generated/client';
import { discardUploads, previewAgain } from '@/lib/store/imports/uploads';
import { backupsHoldingCourse, holdsAnyOf } from './erasure-list';
import { formerPseudonyms } from './former-records';
import { idsInOtherCourses, readNamesakes } from './other-courses';
import { aliasesOf, mentionsOf, removeRecords } from './remove-records';
import { scrubErased } from './scrub';
import { uploadsHolding } from './uploads-holding';

/** Removes the course with its students, responses, uploads, labels, images and runs. */
export async function eraseCourse(actor: Actor, courseId: string): Promise<void> {
  await authorize(actor, courseId, 'administer');
  // Records the course's roles first, in case the course is restored.
  await updateLedger();
  await write(async (tx) => {
    const heldSince = await firstImport(tx, courseId);
    await tx.course.delete({ where: { id: courseId } });
    await tx.erasure.create({ data: { courseId, userId: actor.id, heldSince } });
  });
  await finish(actor, courseId, 'course');
}

/**
 * Removes a student with the records merged into them, and all that was stored about any of those. Resolves to the
 * ids of students in other courses who may be the same child.
 */
export async function eraseStudent(actor: Actor, courseId: string, id: number): Promise<number[]> {
  await authorize(actor, courseId, 'administer');
  const before = await recordsOf(read(), courseId, id);
  const uploads = await uploadsHolding(courseId, await mentionsOf(read(), before));
  const former = await formerPseudonyms(before, await allBackups());
  const elsewhere = await idsInOtherCourses(courseId, await aliasesOf(read(), before));
  await write(async (tx) => {
    const records = await recordsOf(tx, courseId, id);
    const pseudonyms = [...records.map(({ pseudonym }) => pseudonym), ...former];
    const heldSince = await firstImport(tx, courseId, records);
    await discardUploads(tx, { id: { in: uploads.files } });
    await previewAgain(tx, { id: { in: uploads.previews } });
    await removeRecords(tx, actor.id, courseId, records);
    await tx.erasure.create({
      data: { courseId, pseudonym: pseudonyms[0], records: pseudonyms, userId: actor.id, heldSince },
    });
  });
  await finish(actor, courseId, 'student');
  return elsewhere;
}

/** What erasing a student would leave, and what it would take along. */
export async function previewErasure(actor: Actor, courseId: string, id: number) {
  await authorize(actor, courseId, 'administer');
  const [records, backups] = [await recordsOf(read(), courseId, id), await allBackups()];
  const pseudonyms = [
    ...records.map(({ pseudonym }) => pseudonym),
    ...(await formerPseudonyms(records, backups)),
  ];
  const period = { heldSince: await firstImport(read(), courseId, records), createdAt: new Date() };
  return {
    backups: backups.filter((backup) =>
      holdsAnyOf(backup, recordsIn(backup, pseudonyms), courseId, pseudonyms, period),
    ),
    elsewhere: await readNamesakes(
      actor,
      await idsInOtherCourses(courseId, await aliasesOf(read(), records)),
    ),
  };
}

/** The backups that would still hold the course's data after an erasure now. */
export async function backupsHolding(actor: Actor, courseId: string): Promise<BackupFile[]> {
  await authorize(actor, courseId, 'administer');
  const period = { heldSince: await firstImport(read(), courseId), createdAt: new Date() };
  return backupsHoldingCourse(await allBackups())(courseId, period);
}

/** The student's own record, then those merged into it. */
async function recordsOf(db: Transaction, courseId: string, id: number): Promise<Student[]> {
  const student = await db.student.findFirst({
    where: { id, courseId, keptId: null },
    include: { merged: true },
  });
  if (!student) throw new AccessError('There is no such student.');
  return [student, ...student.merged];
}

/**
 * When the course, or some records, were first imported. An undone import counts for every record, since it no
 * longer lists them.
 */
async function firstImport(db: Transaction, courseId: string, records?: Student[]): Promise<Date> {
  const theirs = { histories: { some: { studentId: { in: records?.map(({ id }) => id) } } } };
  const { _min } = await db.import.aggregate({
    where: { courseId, OR: records && [theirs, { undoneAt: { not: null } }] },
    _min: { createdAt: true },
  });
  return _min.createdAt ?? new Date();
}

/** The erasure stands even if the files cannot be rewritten now. The worker tries again, and the page says so. */
async function finish(actor: Actor, courseId: string, what: string): Promise<void> {
  forgetCourse(courseId);
  log(`${what} erased`, { course: courseId, by: actor.id });
  await updateLedger();
  sweepWorkingFiles();
  await scrubErased().catch((error: unknown) => logFault('rewriting the database failed', error));
}
