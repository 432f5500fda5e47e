import fs from 'node:fs';
import Database from 'better-sqlite3';
import { distinctNames } from '@/lib/formats/archive/namesakes';
import type { Bytes, Spool } from '@/lib/formats/containers/bytes';
import { log } from '@/lib/runtime/log';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { withWorkingFile } from '@/lib/store/backups/working-files';
import { readCourseState } from '@/lib/store/course/course-state';
import { readClasses } from '@/lib/store/course/dataset';
import { withSnapshot } from '@/lib/store/course/snapshot';
import { readAtOneMoment, withSqliteFile, type Transaction } from '@/lib/store/db/connection';
import { migrateFile, using } from '@/lib/store/db/engines/sqlite';
import { readMigrations } from '@/lib/store/db/installation';
import { userNames } from '@/lib/store/labelling/changes/history';
import { recordsOf } from '@/lib/store/privacy/exports';
import { copyCourse } from './copy-course';

/**
 * All that a course holds, under real names and of one version. `database` is a backup of this course alone, without
 * accounts, which lies in `spool`. In `data` no two students have the same name.
 */
export async function exportCourse(actor: Actor, courseId: string, spool: Spool) {
  await authorize(actor, courseId, 'administer');
  log('course exported', { course: courseId, by: actor.id });
  return withSnapshot(courseId, async (snapshot) => {
    const { data, students } = await snapshot.dataset();
    return {
      state: await readCourseState(actor, courseId),
      data: { ...data, ...(await readClasses(courseId, students)), students: distinctNames(data.students) },
      ...(await readAtOneMoment(async (db) => ({
        database: await databaseOf(db, courseId, spool),
        tables: await tablesOf(db, courseId),
      }))),
    };
  });
}

function databaseOf(from: Transaction, courseId: string, spool: Spool): Promise<Bytes> {
  return withWorkingFile(async (file) => {
    await using(new Database(file), (database) => migrateFile(database, readMigrations()));
    await withSqliteFile(file, async (to) => {
      const data = await from.course.findUniqueOrThrow({
        where: { id: courseId },
        omit: { changedAt: true },
      });
      await to.course.create({ data });
      await copyCourse(from, to, courseId, courseId);
    });
    const start = spool.size;
    for await (const piece of fs.createReadStream(file)) spool.append(piece as Buffer);
    return spool.part(start);
  });
}

/** The archive's CSV and JSON files, which are there for people to read. */
async function tablesOf(db: Transaction, courseId: string) {
  const [where, nameOf] = [{ courseId }, await userNames()];
  const signed = <Row extends { userId: string }>(rows: Row[]) =>
    rows.map(({ userId, ...row }) => ({ ...row, by: nameOf(userId) }));
  return {
    students: await recordsOf(db, where),
    imports: signed(await db.import.findMany({ where, orderBy: { id: 'asc' } })),
    runs: signed(await db.run.findMany({ where, orderBy: { id: 'asc' } })),
    changes: signed(await db.change.findMany({ where, orderBy: { version: 'asc' } })),
  };
}
