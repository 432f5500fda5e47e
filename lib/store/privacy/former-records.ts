// A student whose import was undone, or who came again after a restore, has had other records. Backups may hold them.
import { group } from 'd3-array';
import { matchStudents } from '@/lib/formats/matching/student-match';
import { otherRecordsIn } from '@/lib/store/backups/contents';
import type { BackupFile } from '@/lib/store/backups/files';
import { read } from '@/lib/store/db/connection';
import type { Student } from '@/lib/store/db/generated/client';
import { aliasesOf } from './remove-records';

/** The pseudonyms of the student's records that only backups still have. `records` are those in the course now. */
export async function formerPseudonyms(records: Student[], backups: BackupFile[]): Promise<string[]> {
  const [{ courseId }] = records;
  const own = new Set(records.map(({ pseudonym }) => pseudonym));
  const others = await read().student.findMany({
    where: { courseId, pseudonym: { notIn: [...own] } },
    select: { pseudonym: true },
  });
  const [excluded, aliases] = [others.map(({ pseudonym }) => pseudonym), await aliasesOf(read(), records)];
  const [theirs, namesakes, apart] = [new Set<string>(), new Set<string>(), new Set<string>()];

  for (const backup of backups) {
    const held = otherRecordsIn(backup, courseId, excluded) ?? [];
    const holdsStudent = held.some(({ pseudonym }) => own.has(pseudonym));
    for (const merged of group(held, ({ student }) => student).values()) {
      const isStudent = merged.some(({ pseudonym }) => own.has(pseudonym));
      const isAlike = merged
        .flatMap((record) => record.aliases)
        .some((alias) => aliases.some((mine) => matchStudents(alias, mine, false).startsWith('same')));
      // One who was in the course beside the student is another child, whatever their name.
      const kind = isStudent ? theirs : holdsStudent ? apart : isAlike ? namesakes : undefined;
      for (const { pseudonym } of merged) kind?.add(pseudonym);
    }
  }
  const alike = [...namesakes].filter((pseudonym) => !apart.has(pseudonym));
  return [...new Set([...theirs, ...alike])].filter((pseudonym) => !own.has(pseudonym));
}
