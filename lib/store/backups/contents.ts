// Looks into backups as they lie on disk, whichever release wrote them. Undefined stands for one that cannot be read.
import Database from 'better-sqlite3';
import type { BackupFile } from './files';

export interface HeldCourse {
  id: string;
  name: string;
  questions: number;
  students: number;
}

export interface HeldRecord {
  courseId: string;
  pseudonym: string;
}

export function coursesIn(backup: BackupFile): HeldCourse[] | undefined {
  return select(
    backup,
    `SELECT id, name,
       (SELECT count(*) FROM "Question" WHERE "courseId" = c.id AND name <> '') AS questions,
       (SELECT count(*) FROM "Student" WHERE "courseId" = c.id AND "keptId" IS NULL) AS students
     FROM "Course" c ORDER BY name`,
  );
}

export const hasData = ({ questions, students }: HeldCourse) => questions + students > 0;

/** The students' records that have one of these pseudonyms or names. */
export function recordsIn(
  backup: BackupFile,
  pseudonyms: string[],
  names: string[] = [],
): HeldRecord[] | undefined {
  return select(
    backup,
    `SELECT "courseId", pseudonym FROM "Student"
     WHERE pseudonym IN (SELECT value FROM json_each(?)) OR name IN (SELECT value FROM json_each(?))`,
    JSON.stringify(pseudonyms),
    JSON.stringify(names),
  );
}

function select<Row>({ file, bytes }: BackupFile, sql: string, ...values: string[]): Row[] | undefined {
  if (bytes === undefined) return undefined;
  let database;
  try {
    database = new Database(file, { readonly: true });
    return database.prepare<string[], Row>(sql).all(...values);
  } catch (error) {
    if (error instanceof Database.SqliteError) return undefined;
    throw error;
  } finally {
    database?.close();
  }
}
