// Looks into backups as they lie on disk, whichever release wrote them. Undefined stands for one that cannot be read.
import Database from 'better-sqlite3';
import { aliasesOr, type StudentIdentity } from '@/lib/data/importing';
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

/** The students' records that have one of these pseudonyms. */
export function recordsIn(backup: BackupFile, pseudonyms: string[]): HeldRecord[] | undefined {
  return select(
    backup,
    `SELECT "courseId", pseudonym FROM "Student" WHERE pseudonym IN (SELECT value FROM json_each(?))`,
    JSON.stringify(pseudonyms),
  );
}

/** A course's records, less those that have one of the `excluded` pseudonyms. */
export function otherRecordsIn(backup: BackupFile, courseId: string, excluded: string[]) {
  const rows = select<{ pseudonym: string; name: string; student: string; aliases: string }>(
    backup,
    `SELECT s.pseudonym, s.name, coalesce(kept.pseudonym, s.pseudonym) AS student,
       (SELECT json_group_array(json(aliases)) FROM "History" WHERE "studentId" = s.id) AS aliases
     FROM "Student" s LEFT JOIN "Student" kept ON kept.id = s."keptId"
     WHERE s."courseId" = ? AND s.pseudonym NOT IN (SELECT value FROM json_each(?))`,
    courseId,
    JSON.stringify(excluded),
  );
  return rows?.map(({ pseudonym, name, student, aliases }) => ({
    pseudonym,
    /** The pseudonym of the record that it is merged into, else its own. */
    student,
    aliases: (JSON.parse(aliases) as (StudentIdentity[] | null)[]).flatMap((each) => aliasesOr(each, name)),
  }));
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
