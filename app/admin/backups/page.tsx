import { load } from '@/app/_server/load';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Panel } from '@/app/_ui/forms/fields';
import { Pager, paginate, readQuery, type SearchParams } from '@/app/_ui/pager';
import { BackupList, StillHeld } from '@/app/admin/backup-list';
import { NamesakeList } from '@/app/admin/namesake-list';
import { backupDays } from '@/lib/store/backups/files';
import { readErasures, type ErasureRecord } from '@/lib/store/privacy/erasure-list';
import { readNamesakes } from '@/lib/store/privacy/other-courses';
import { count, moment } from '@/lib/views/format';
import { makeBackup } from './actions';
import { UploadBackup } from './upload-backup';

export const metadata = { title: 'Backups and erasures' };

export default async function BackupsPage({ searchParams }: { searchParams: SearchParams }) {
  const { erasures, backups } = await load(readErasures);
  const query = await readQuery(searchParams);
  const page = paginate(erasures, query, 10);
  const namesakes = await load(readNamesakes, (query.elsewhere?.match(/\d{1,9}/g) ?? []).map(Number));
  const daily =
    backupDays() > 0
      ? `One is made each day and kept for ${count(backupDays(), 'day')}.`
      : 'Daily backups are off.';
  return (
    <>
      <h1>Backups and erasures</h1>
      {namesakes.length > 0 && (
        <Panel title="The student whom you erased may be in other courses too">
          <NamesakeList namesakes={namesakes} />
        </Panel>
      )}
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
          text={`${daily} They share the database’s disk, so keep a copy elsewhere too. Open one to download it, or to restore a course from it.`}
        >
          <div className="flex flex-wrap gap-2">
            <ActionButton action={makeBackup} className="button button-primary">
              Make a backup now
            </ActionButton>
            <UploadBackup />
          </div>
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
  const { pseudonym, courseName, restoredAt } = erasure;
  return (
    <article className="flex flex-col gap-1 border-t pt-3">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span className="font-medium">
          {pseudonym
            ? `Student ${pseudonym} of ${courseName ?? 'an erased course'}`
            : (courseName ?? 'A whole course')}
        </span>
        <span className="text-soft">
          {moment(erasure.createdAt)}, by {erasure.by}
        </span>
      </p>
      {restoredAt ? (
        <p>A restore has brought {pseudonym ? 'this student' : 'it'} back.</p>
      ) : erasure.scrubbed ? (
        <p className="text-good">Gone from the database.</p>
      ) : (
        <p className="text-warn">
          Gone from every page, but the database’s files are not yet rewritten. Misstep tries again each
          minute.
        </p>
      )}
      {!restoredAt && (
        <StillHeld backups={erasure.backups} what={pseudonym ? 'this student' : 'this course'} />
      )}
    </article>
  );
}
