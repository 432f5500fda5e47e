// Takes a student out of a course: in the database, or in the working copy of a backup that still holds them.
import { aliasesOr, type FileSummary, type StudentIdentity } from '@/lib/data/importing';
import { changeCourse } from '@/lib/store/course/change-course';
import { renameQuizzes } from '@/lib/store/course/quiz-names';
import { json, type Transaction } from '@/lib/store/db/connection';
import type { Erasure, Import, Student } from '@/lib/store/db/generated/client';
import { dropFromComparisons } from '@/lib/store/runs/comparison-edits';
import { ERASED, Mentions, wordsOf } from './mentions';

/** The records of an erased student that a database still holds. */
export function recordsOfErasure(db: Transaction, erasure: Erasure): Promise<Student[]> {
  const theirs = { pseudonym: { in: pseudonymsOf(erasure) } };
  // Where all their records are known, any other that is merged into them here turned out to be another child's.
  const OR = erasure.records ? [theirs] : [theirs, { kept: theirs }];
  return db.student.findMany({ where: { courseId: erasure.courseId, OR } });
}

export function pseudonymsOf({ records, pseudonym }: Erasure): string[] {
  return (records as string[] | null) ?? (pseudonym ? [pseudonym] : []);
}

/** All that files and teachers have called these records. */
export async function aliasesOf(db: Transaction, records: Student[]): Promise<StudentIdentity[]> {
  const histories = await db.history.findMany({
    where: { studentId: { in: records.map(({ id }) => id) } },
    select: { aliases: true, student: { select: { name: true } } },
  });
  return [
    ...histories.flatMap(({ aliases, student }) =>
      aliasesOr(aliases as StudentIdentity[] | null, student.name),
    ),
    ...records.flatMap(({ shownName }) => (shownName ? { name: shownName, ids: [] } : [])),
  ];
}

export async function mentionsOf(db: Transaction, records: Student[]): Promise<Mentions> {
  const others = await db.student.findMany({
    where: { courseId: records[0].courseId, id: { notIn: records.map(({ id }) => id) } },
    select: { name: true, shownName: true },
  });
  return new Mentions(
    await aliasesOf(db, records),
    others.flatMap(({ name, shownName }) => [name, shownName ?? '']),
  );
}

/** Removes records with their responses, notes, rows in comparisons and mentions in text. Queues a run as `userId`. */
export async function removeRecords(tx: Transaction, userId: string, courseId: string, records: Student[]) {
  const ids = records.map(({ id }) => id);
  const mentions = await mentionsOf(tx, records);
  await redactImports(tx, courseId, ids, mentions);
  await renameQuizzes(tx, courseId, (id) => mentions.areIn(id));
  const since = await takeOutOfCounts(tx, ids);
  await dropFromComparisons(
    tx,
    courseId,
    records.map(({ pseudonym }) => pseudonym),
    since,
  );
  await tx.student.deleteMany({ where: { id: { in: ids } } });
  await changeCourse(tx, courseId, ['bank', 'students'], userId);
}

/** Takes students who go with an undone import out of its files' names, where no erasure could find them later. */
export async function redactLeavers(tx: Transaction, { courseId, files }: Import, leaving: Student[]) {
  const words = new Set((files as unknown as FileSummary[]).flatMap(({ name }) => wordsOf(name)));
  const named = leaving.filter(({ name }) => wordsOf(name).some((word) => words.has(word)));
  if (named.length === 0) return;
  const ids = named.map(({ id }) => id);
  await redactImports(tx, courseId, ids, await mentionsOf(tx, named));
}

async function redactImports(tx: Transaction, courseId: string, ids: number[], mentions: Mentions) {
  const theirs = { where: { studentId: { in: ids } }, select: { studentId: true } };
  const include = { histories: theirs, _count: { select: { histories: true } } };
  for (const { id, histories, _count, ...row } of await tx.import.findMany({
    where: { courseId },
    include,
  })) {
    const isTheirs = histories.length === _count.histories;
    const closeness = histories.length === 0 ? 'unrelated' : isTheirs ? 'theirs alone' : 'has them';
    const before = { files: row.files as unknown as FileSummary[], notices: row.notices as string[] };
    const files = before.files.map((file) => ({
      ...file,
      // A file of their answers alone may be named after them in any way, such as by their initials.
      name:
        closeness === 'theirs alone' && file.kind !== 'questions'
          ? ERASED
          : mentions.redact(file.name, closeness),
    }));
    const notices = before.notices.map((notice) => mentions.redact(notice, closeness));
    if (JSON.stringify({ files, notices }) !== JSON.stringify(before))
      await tx.import.update({ where: { id }, data: { files: json(files), notices } });
  }
}

/** Resolves to the first version of the course that had them. */
async function takeOutOfCounts(tx: Transaction, ids: number[]): Promise<number> {
  const versions = [];
  for (const studentId of ids) {
    const histories = await tx.history.findMany({
      where: { studentId, import: { version: { not: null } } },
      orderBy: { importId: 'asc' },
    });
    for (const [i, { importId, answers }] of histories.entries()) {
      const data = { responses: { decrement: answers.length }, students: { decrement: i === 0 ? 1 : 0 } };
      versions.push((await tx.import.update({ where: { id: importId }, data })).version ?? 0);
    }
  }
  return versions.length > 0 ? Math.min(...versions) : 0;
}
