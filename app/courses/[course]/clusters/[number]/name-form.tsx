'use client';

import { useState } from 'react';
import { saveDecision } from '@/app/courses/[course]/_workbench/actions';
import { useBench } from '@/app/courses/[course]/_workbench/bench';
import { KeyButton } from '@/app/courses/[course]/_workbench/buttons';
import { EditForm } from '@/app/courses/[course]/_workbench/edit-form';
import { count } from '@/lib/views/format';
import { useSelection } from './selection';

const FIELD = {
  name: 'name',
  'aria-label': 'Name of the error',
  placeholder: 'What does the student do or believe?',
  autoComplete: 'off',
  required: true,
  className: 'field flex-1',
};

export function NameForm({ name }: { name: string | null }) {
  const { courseId } = useBench();
  const { cluster, members, picked, pick } = useSelection();
  // Typing counts as opening it, so that the form stays if someone else names the cluster meanwhile.
  const [open, setOpen] = useState(false);
  if (name !== null && !open) {
    return (
      <KeyButton shortcut="r" className="button" onPress={() => setOpen(true)}>
        Rename
      </KeyButton>
    );
  }
  const options = name !== null ? [] : picked.length > 0 ? picked : members;
  const done = () => {
    setOpen(false);
    pick([]);
  };

  return (
    <div className="w-full md:w-lg print:hidden">
      <EditForm
        save={async (edited, version) =>
          edited.name === undefined
            ? {}
            : saveDecision(courseId, { kind: 'name', cluster, name: edited.name, options }, version)
        }
        blank={name === null}
        submit={name === null ? 'Name it' : 'Save name'}
        onDone={done}
        className="flex flex-wrap gap-2"
      >
        <input
          {...FIELD}
          defaultValue={name ?? ''}
          autoFocus={open}
          onInput={() => setOpen(true)}
          aria-keyshortcuts="r"
          onClick={({ currentTarget }) => currentTarget.focus()}
        />
        {name !== null && (
          <button type="button" className="button" onClick={() => setOpen(false)}>
            Cancel
          </button>
        )}
      </EditForm>
      {options.length > 0 && (
        <p className="mt-1 text-xs text-soft">
          {picked.length > 0
            ? `Naming labels the ${count(picked.length, 'ticked option')}. The others stay proposed.`
            : `Naming labels its ${count(members.length, 'option')}. Move out any that do not belong, or tick those that do.`}
        </p>
      )}
    </div>
  );
}
