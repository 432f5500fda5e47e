// What has been erased, and which backups still hold it. A backup that cannot be read is judged by its date.
import { requireAdministrator, type Actor } from '@/lib/store/accounts/access';
import { coursesIn, hasData, recordsIn, type HeldRecord } from '@/lib/store/backups/contents';
import { allBackups, type BackupFile } from '@/lib/store/backups/files';
import { read } from '@/lib/store/db/connection';
import type { Erasure } from '@/lib/store/db/generated/client';
import { userNames } from '@/lib/store/labelling/changes/history';
import { pseudonymsOf } from './remove-records';

export interface ErasureRecord extends Pick<
  Erasure,
  'id' | 'pseudonym' | 'courseId' | 'createdAt' | 'scrubbed' | 'restoredAt'
> {
  /** Undefined while the course is erased. */
  courseName?: string;
  by: string;
  backups: BackupFile[];
}

/** From when something was first stored until it was erased. */
type Period = Pick<Erasure, 'heldSince' | 'createdAt'>;

/** Both newest first. */
export async function readErasures(
  actor: Actor,
): Promise<{ erasures: ErasureRecord[]; backups: BackupFile[] }> {
  requireAdministrator(actor);
  const [backups, nameOf] = [await allBackups(), await userNames()];
  const courses = await read().course.findMany({ select: { id: true, name: true } });
  const rows = await read().erasure.findMany({ orderBy: { createdAt: 'desc' } });
  const pseudonyms = rows.flatMap(pseudonymsOf);
  const records = backups.map((backup) => (pseudonyms.length > 0 ? recordsIn(backup, pseudonyms) : []));
  const holdingCourse = backupsHoldingCourse(rows.some(({ pseudonym }) => !pseudonym) ? backups : []);
  const erasures = rows.map((row) => ({
    ...row,
    courseName: courses.find(({ id }) => id === row.courseId)?.name,
    by: nameOf(row.userId),
    backups: row.pseudonym
      ? backups.filter((backup, i) => holdsAnyOf(backup, records[i], row.courseId, pseudonymsOf(row), row))
      : holdingCourse(row.courseId, row),
  }));
  return { erasures, backups };
}

/** `records` are what was found in the backup. */
export function holdsAnyOf(
  backup: BackupFile,
  records: HeldRecord[] | undefined,
  courseId: string,
  pseudonyms: string[],
  period: Period,
): boolean {
  return (
    records?.some((each) => each.courseId === courseId && pseudonyms.includes(each.pseudonym)) ??
    isWithin(backup, period)
  );
}

export function backupsHoldingCourse(
  backups: BackupFile[],
): (courseId: string, period: Period) => BackupFile[] {
  const courses = backups.map(coursesIn);
  return (courseId, period) =>
    backups.filter(
      (backup, i) =>
        courses[i]?.some((each) => each.id === courseId && hasData(each)) ?? isWithin(backup, period),
    );
}

const isWithin = (backup: BackupFile, { heldSince, createdAt }: Period) =>
  backup.createdAt >= heldSince && backup.createdAt <= createdAt;
