import { load } from '@/app/_server/load';
import { Panel } from '@/app/_ui/fields';
import { count, moment } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type SearchParams } from '@/app/_ui/pager';
import { BackupList, StillHeld } from '@/app/admin/backup-list';
import { backupDays } from '@/lib/db/backup-files';
import { readErasures, type ErasureRecord } from '@/lib/db/erasure';

export const metadata = { title: 'Backups and erasures' };

export default async function BackupsPage({ searchParams }: { searchParams: SearchParams }) {
  const { erasures, backups } = await load(readErasures);
  const page = paginate(erasures, await readQuery(searchParams), 10);
  const daily =
    backupDays() > 0
      ? `One is made each day and kept for ${count(backupDays(), 'day')}.`
      : 'Daily backups are off.';
  return (
    <>
      <h1>Backups and erasures</h1>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <div className="flex flex-col gap-3">
          <Panel
            title="Erasures"
            text="Erase a student from their page, and a course from its settings. Misstep cannot reach downloads, or copies that others have made of its files."
          >
            {erasures.length === 0 && <p className="text-soft">Nothing has been erased.</p>}
            {page.items.map((erasure) => (
              <Erasure key={erasure.id} erasure={erasure} />
            ))}
          </Panel>
          <Pager page={page} />
        </div>
        <Panel
          title="Backups"
          text={
            <>
              {daily} To make one on another disk, run <code>misstep backup FILE</code>.{' '}
              <code>misstep restore FILE</code> brings it back.
            </>
          }
        >
          {backups.length > 0 ? (
            <BackupList backups={backups} />
          ) : (
            <p className="text-soft">There is none yet.</p>
          )}
        </Panel>
      </div>
    </>
  );
}

function Erasure({ erasure }: { erasure: ErasureRecord }) {
  const { pseudonym, courseId, courseName, restored } = erasure;
  const again = restored?.studentId ? `students/${restored.studentId}/privacy` : 'settings';
  return (
    <article className="flex flex-col gap-1 border-t pt-3">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span className="font-medium">
          {pseudonym ? `Student ${pseudonym} of ${courseName ?? 'an erased course'}` : 'A whole course'}
        </span>
        <span className="text-soft">
          {moment(erasure.createdAt)}, by {erasure.by}
        </span>
      </p>
      {restored ? (
        <p className="text-bad">
          A restore has brought this back.{' '}
          <Link href={`/courses/${courseId}/${again}`} className="link">
            Erase it again
          </Link>
        </p>
      ) : erasure.scrubbed ? (
        <p className="text-good">Gone from the database.</p>
      ) : (
        <p className="text-warn">
          Gone from every page, but the database’s files are not yet rewritten. Misstep tries again each
          minute.
        </p>
      )}
      <StillHeld backups={erasure.backups} what={pseudonym ? 'this student' : 'this course'} />
    </article>
  );
}
