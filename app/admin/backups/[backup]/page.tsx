import path from 'node:path';
import { namesHidden } from '@/app/_server/hidden-names';
import { load } from '@/app/_server/load';
import { Badge } from '@/app/_ui/badge';
import { DownloadLink } from '@/app/_ui/download-link';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Panel, STACKED, TickBox } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { PageTitle } from '@/app/_ui/page-title';
import type { SearchParams } from '@/app/_ui/pager';
import { describeBackup } from '@/app/admin/backup-list';
import { removeBackup, restoreTicked } from '@/app/admin/backups/actions';
import { coursesIn } from '@/lib/store/backups/contents';
import { findBackup } from '@/lib/store/backups/files';
import { listCourses } from '@/lib/store/course/courses';
import { backupFolder } from '@/lib/store/db/data-folder';
import { count, moment } from '@/lib/views/format';

export const metadata = { title: 'Backup' };

export default async function BackupPage(props: {
  params: Promise<{ backup: string }>;
  searchParams: SearchParams;
}) {
  const backup = await load(findBackup, (await props.params).backup);
  const [held, present] = [coursesIn(backup), await load(listCourses)];
  const restored = [(await props.searchParams).restored].flat();
  const sizeOf = ({ questions, students }: { questions: number; students: number }) =>
    `${count(questions, 'question')}, ${count(students, 'student')}`;

  return (
    <>
      <PageTitle title={`Backup of ${moment(backup.createdAt)}`}>{describeBackup(backup)}</PageTitle>
      {present
        .filter(({ id }) => restored.includes(id))
        .map(({ id, name }) => (
          <Notice key={id} tone="good">
            <p>{name} is restored.</p>
            <Link href={`/courses/${id}`} className="button button-small">
              Open it
            </Link>
          </Notice>
        ))}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <Panel
          title="Restore"
          text="Each course that you tick goes back to how it was in this backup, and loses what has been added since. A new backup keeps that first. Other courses, accounts and passwords stay as they are, and erased students stay erased."
        >
          {held?.length ? (
            <ActionForm
              key={restored.join()}
              action={restoreTicked.bind(null, backup.id)}
              submit="Restore the ticked courses"
              className={STACKED}
            >
              {held.map((course) => {
                const now = present.find(({ id }) => id === course.id);
                return (
                  <TickBox key={course.id} name="course" value={course.id}>
                    <span className="mr-2 font-medium">{course.name}</span>{' '}
                    {!now && <Badge tone="warn">Not here now</Badge>}
                    <span className="block text-soft">
                      {sizeOf(course)}
                      {now &&
                        `. Replaces ${now.name === course.name ? 'today’s' : `${now.name}, with`} ${sizeOf(now)}.`}
                    </span>
                  </TickBox>
                );
              })}
            </ActionForm>
          ) : (
            <p>
              {held
                ? 'This backup holds no course.'
                : 'This file is damaged, so nothing can be restored from it.'}
            </p>
          )}
        </Panel>
        <Panel
          title="The file"
          text="It holds every student by name, and everyone’s password in scrambled form. Keep any copy as safe as the database."
        >
          <p className="font-mono text-xs break-all text-soft">{backup.file}</p>
          {(await namesHidden()) && <p>Turn off “Hide names” in a course to download it.</p>}
          <div className="flex flex-wrap gap-2">
            {!(await namesHidden()) && (
              <DownloadLink href={`/admin/backups/${backup.id}/download`}>Download</DownloadLink>
            )}
            {path.dirname(backup.file) === backupFolder() && (
              <ActionButton
                action={removeBackup.bind(null, backup.id)}
                confirm="Delete this backup? This cannot be undone."
                className="button text-bad"
              >
                Delete
              </ActionButton>
            )}
          </div>
        </Panel>
      </div>
    </>
  );
}
