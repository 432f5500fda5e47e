import { loadStudent } from '@/app/_server/groups';
import { load, type Params } from '@/app/_server/load';
import { ActionButton } from '@/app/_ui/action-button';
import { Panel } from '@/app/_ui/fields';
import { StillHeld } from '@/app/admin/backup-list';
import { backupsHolding } from '@/lib/db/erasure';
import { removeStudent } from './actions';

export default async function PrivacyPage({ params }: { params: Params<'student'> }) {
  const { view, member, base } = await loadStudent(params);
  const { id: courseId, may } = view.course;
  return (
    <div className="flex max-w-2xl flex-col gap-4">
      <Panel
        title="Export"
        text="All that this course holds about the student, under their real name: every answer, the errors that Misstep sees in them, and teachers’ notes."
      >
        <a href={`${base}/privacy/student.json`} download className="button self-start">
          Download their data
        </a>
      </Panel>
      <Panel
        title="Erase"
        text="Removes all of that, with any records merged into theirs. The course’s waiting uploads and model comparisons go too, since those can hold the student’s answers. Uploading a file that has the student brings them back."
      >
        {may.administer ? (
          <>
            <StillHeld backups={await load(backupsHolding, courseId, member.id)} what="this student" />
            <div className="flex flex-wrap gap-2">
              <ActionButton
                action={removeStudent.bind(null, courseId, member.id)}
                confirm={`Erase ${member.label} with all their answers? This cannot be undone.`}
                className="button text-bad"
              >
                Erase this student
              </ActionButton>
            </div>
          </>
        ) : (
          <p>Only an administrator can erase a student.</p>
        )}
      </Panel>
    </div>
  );
}
