'use client';

import { saveDecision } from '@/app/courses/[course]/_workbench/actions';
import { useBench } from '@/app/courses/[course]/_workbench/bench';
import { EditForm, EditField, Opener } from '@/app/courses/[course]/_workbench/edit-form';
import type { Entry } from '@/lib/store/labelling/decisions';

/** Edits `entry` of the library, or adds a new one if none is given. */
export function EntryForm({ entry }: { entry?: Entry }) {
  const { courseId } = useBench();
  const save = ({ subjects, ...texts }: Partial<Record<string, string>>, seen: number) =>
    saveDecision(
      courseId,
      { kind: 'describe', cluster: entry?.number, ...texts, subjects: subjects?.split('|') },
      seen,
    );
  return (
    <Opener label={entry ? 'Edit' : 'Add a misconception'}>
      {(close) => (
        <EditForm save={save} submit="Save" onDone={close}>
          <EditField label="Name" name="name" value={entry?.name ?? ''} />
          <EditField
            label="Description: what the student does or believes"
            name="description"
            value={entry?.description ?? ''}
            rows={2}
          />
          <EditField
            label="Teaching note: what a teacher can do about it"
            name="teachingNote"
            value={entry?.teachingNote ?? ''}
            rows={3}
          />
          <EditField
            label="Subjects, with | between them"
            name="subjects"
            value={entry?.subjects.join(' | ') ?? ''}
          />
        </EditForm>
      )}
    </Opener>
  );
}
