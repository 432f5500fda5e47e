'use client';

import { useState } from 'react';
import { ActionForm } from '@/app/_ui/action-form';
import { count } from '@/app/_ui/format';
import { saveDecision } from '@/app/courses/[course]/actions';
import type { Place } from '@/lib/db/bank';

interface Props {
  courseId: string;
  cluster: number;
  name: string | null;
  /** The options that naming it labels: those on the page, not those of a run that ended since. */
  members: Place[];
}

export function NameForm({ courseId, cluster, name, members }: Props) {
  const [renaming, setRenaming] = useState(false);
  if (name !== null && !renaming) {
    return (
      <button className="button" onClick={() => setRenaming(true)}>
        Rename
      </button>
    );
  }
  const save = (form: FormData) =>
    saveDecision(courseId, { kind: 'name', cluster, name: form.get('name') as string, options: members });

  return (
    <div className="w-full md:w-lg print:hidden">
      <ActionForm
        action={save}
        submit={renaming ? 'Save name' : 'Name it'}
        onDone={() => setRenaming(false)}
        className="flex flex-wrap gap-2"
      >
        <input
          name="name"
          aria-label="Name of the error"
          placeholder="What does the student do or believe?"
          defaultValue={name ?? ''}
          autoFocus={renaming}
          autoComplete="off"
          required
          className="field flex-1"
        />
        {renaming && (
          <button type="button" className="button" onClick={() => setRenaming(false)}>
            Cancel
          </button>
        )}
      </ActionForm>
      {members.length > 0 && (
        <p className="mt-1 text-xs text-soft">
          Naming labels its {count(members.length, 'option')}. Move out any that do not belong.
        </p>
      )}
    </div>
  );
}
