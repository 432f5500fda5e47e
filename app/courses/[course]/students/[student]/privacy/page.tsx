import { load, type Params } from '@/app/_server/load';
import { loadStudent } from '@/app/_server/load-groups';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Panel } from '@/app/_ui/forms/fields';
import { StillHeld } from '@/app/admin/backup-list';
import { NamesakeList } from '@/app/admin/namesake-list';
import { previewErasure } from '@/lib/store/privacy/erasure';
import { removeStudent } from './actions';

export default async function PrivacyPage({ params }: { params: Params<'student'> }) {
  const { view, member, base } = await loadStudent(params);
  const { id: courseId, may } = view.course;
  const preview = may.administer && (await load(previewErasure, courseId, member.id));
  return (
    <div className="flex max-w-2xl flex-col gap-4">
      <Panel
        title="Export"
        text="All that this course holds about the student: every answer, the errors that Misstep sees in them, and teachers’ notes. It has their real name unless names are hidden."
      >
        <a href={`${base}/privacy/student.json`} download className="button self-start">
          Download their data
        </a>
      </Panel>
      <Panel
        title="Erase"
        text="Removes all of that, with any records merged into theirs. Their rows leave researchers’ files, and waiting uploads that have them are discarded. No restore brings them back, but uploading a file that has them does."
      >
        {preview ? (
          <>
            <NamesakeList namesakes={preview.elsewhere} />
            <StillHeld backups={preview.backups} what="this student" />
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
