import type { Person } from '@/lib/data/importing';
import { AccessError, authorize, requireAdministrator, type Actor } from './access';
import { allBackups, type BackupFile } from './backup-files';
import { userNames } from './changes/history';
import { json, read, write, type Transaction } from './connection';
import type { Prisma } from './generated/client';
import { log, logFault } from './log';
import { forgetCourse } from './process-state';
import { changeData } from './rosters';
import { scrubErased } from './scrub';
import { discardUploads } from './uploads';

/** Removes the course with its students, responses, uploads, labels, images and runs. */
export async function eraseCourse(actor: Actor, courseId: string): Promise<void> {
  const { course } = await authorize(actor, courseId, 'administer');
  await write(async (tx) => {
    await tx.course.delete({ where: { id: courseId } });
    await tx.erasure.create({ data: { courseId, userId: actor.id, heldSince: course.createdAt } });
  });
  await finish(actor, courseId, 'course');
}

/** Removes a student with the records merged into them, and all that was stored about any of those. */
export async function eraseStudent(actor: Actor, courseId: string, id: number): Promise<void> {
  await authorize(actor, courseId, 'administer');
  await changeData(actor, courseId, async (tx) => {
    const where = { courseId, OR: [{ id, keptId: null }, { keptId: id }] };
    const records = await tx.student.findMany({ where });
    const kept = records.find((record) => record.id === id);
    if (!kept) throw new AccessError('There is no such student.');

    const heldSince = await firstStored(tx, courseId, where);
    await takeOutOfImports(tx, courseId, records);
    await tx.student.deleteMany({ where });
    // Files that wait to be imported may name them.
    await discardUploads(tx, { courseId });
    // A comparison keeps a prediction for each response. An analysis keeps only figures about options.
    await tx.run.deleteMany({ where: { courseId, kind: 'comparison' } });
    await tx.erasure.create({ data: { courseId, pseudonym: kept.pseudonym, userId: actor.id, heldSince } });
  });
  await finish(actor, courseId, 'student');
}

/** An import that was undone no longer says whom it held, so it counts too. */
async function firstStored(tx: Transaction, courseId: string, student: Prisma.StudentWhereInput) {
  const { _min } = await tx.import.aggregate({
    where: { courseId, OR: [{ histories: { some: { student } } }, { undoneAt: { not: null } }] },
    _min: { createdAt: true },
  });
  return _min.createdAt ?? new Date(0);
}

/** From their counts, and from file names and notices that have any word of the student's names or ids. */
async function takeOutOfImports(
  tx: Transaction,
  courseId: string,
  records: { id: number; name: string; shownName: string | null }[],
): Promise<void> {
  const names = records.flatMap(({ name, shownName }) => [name, shownName ?? '']);
  for (const { id: studentId } of records) {
    const histories = await tx.history.findMany({ where: { studentId }, orderBy: { importId: 'asc' } });
    for (const [i, { importId, answers, aliases }] of histories.entries()) {
      // An id's source and an address's domain are everyone's.
      for (const { name = '', ids } of (aliases as Person[] | null) ?? [])
        names.push(name, ...ids.map((id) => id.replace(/^[^:]*:|@.*/g, '')));
      const data = { responses: { decrement: answers.length }, students: { decrement: i === 0 ? 1 : 0 } };
      await tx.import.update({ where: { id: importId }, data });
    }
  }
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const theirs = new Set(names.flatMap(wordsOf));
  const namesThem = (text: string) => wordsOf(text).some((word) => theirs.has(word));
  for (const { id, ...row } of await tx.import.findMany({ where: { courseId } })) {
    const files = (row.files as { name: string }[]).map((file) =>
      namesThem(file.name) ? { ...file, name: 'A file whose name was erased' } : file,
    );
    const notices = (row.notices as string[]).filter((notice) => !namesThem(notice));
    await tx.import.update({ where: { id }, data: { files: json(files), notices } });
  }
}

/** The erasure stands even if the files cannot be rewritten now. The worker tries again, and the page says so. */
async function finish(actor: Actor, courseId: string, what: string): Promise<void> {
  forgetCourse(courseId);
  log(`${what} erased`, { course: courseId, by: actor.id });
  await scrubErased().catch((error: unknown) => logFault('rewriting the database failed', error));
}

export interface ErasureRecord {
  id: string;
  /** Null for a whole course. */
  pseudonym: string | null;
  courseId: string;
  /** Undefined once the course is erased. */
  courseName?: string;
  by: string;
  createdAt: Date;
  scrubbed: boolean;
  /** Those made while it was stored. */
  backups: BackupFile[];
  /** A restore has brought it back, as this student or as the whole course. */
  restored?: { studentId?: number };
}

/** Both newest first. */
export async function readErasures(
  actor: Actor,
): Promise<{ erasures: ErasureRecord[]; backups: BackupFile[] }> {
  requireAdministrator(actor);
  const [backups, nameOf] = [await allBackups(), await userNames()];
  const courses = await read().course.findMany({ select: { id: true, name: true } });
  const erasures = [];
  for (const { heldSince, userId, ...row } of await read().erasure.findMany({
    orderBy: { createdAt: 'desc' },
  })) {
    const { courseId, pseudonym } = row;
    const course = courses.find(({ id }) => id === courseId);
    const student = pseudonym && (await read().student.findFirst({ where: { courseId, pseudonym } }));
    const restored = student
      ? { studentId: student.keptId ?? student.id }
      : course && !pseudonym
        ? {}
        : undefined;
    const until = restored ? new Date() : row.createdAt;
    erasures.push({
      ...row,
      courseName: course?.name,
      by: nameOf(userId),
      backups: backups.filter(({ createdAt }) => createdAt >= heldSince && createdAt <= until),
      restored,
    });
  }
  return { erasures, backups };
}

/** Those that would still hold a student, or the course, after an erasure now. */
export async function backupsHolding(
  actor: Actor,
  courseId: string,
  studentId?: number,
): Promise<BackupFile[]> {
  const { course } = await authorize(actor, courseId, 'administer');
  const since =
    studentId === undefined
      ? course.createdAt
      : await firstStored(read(), courseId, { OR: [{ id: studentId }, { keptId: studentId }] });
  return (await allBackups()).filter(({ createdAt }) => createdAt >= since);
}
