'use client';

import { useState } from 'react';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { STACKED, TickBox } from '@/app/_ui/forms/fields';
import type { Membership } from '@/lib/store/accounts/roles';
import { saveRoles } from './actions';

interface Props {
  courseId: string;
  classes: { id: number; name: string }[];
  held: Membership;
  everyoneTaught: boolean;
}

export function RolesForm({ courseId, classes, held, everyoneTaught }: Props) {
  const [teaches, setTeaches] = useState(held.roles.includes('teacher'));
  return (
    <ActionForm
      action={(form) => saveRoles(courseId, form)}
      submit="Save roles"
      className={`mt-3 ${STACKED}`}
    >
      <input type="hidden" name="user" value={held.userId} />
      {held.roles.map((role) => (
        <input key={role} type="hidden" name="shown-role" value={role} />
      ))}
      {held.classIds.map((id) => (
        <input key={id} type="hidden" name="shown-class" value={id} />
      ))}
      <div className="flex flex-col gap-1">
        <TickBox name="role" value="teacher" checked={teaches} onChange={() => setTeaches(!teaches)}>
          Teacher <span className="text-soft">sees their own classes, by name</span>
        </TickBox>
        {teaches && (
          <fieldset
            aria-label="Classes"
            className="mb-1 ml-5 flex max-h-48 flex-wrap gap-x-4 overflow-y-auto p-0.5"
          >
            {classes.map(({ id, name }) => (
              <TickBox key={id} name="class" value={id} defaultChecked={held.classIds.includes(id)}>
                {name}
              </TickBox>
            ))}
            {classes.length === 0 && (
              <p className="text-warn">
                {everyoneTaught
                  ? 'Until this course has its first class, its teachers see all its students.'
                  : 'This course has no class now, so its teachers see no students. Add one under Classes.'}
              </p>
            )}
          </fieldset>
        )}
        <TickBox name="role" value="expert" defaultChecked={held.roles.includes('expert')}>
          Expert{' '}
          <span className="text-soft">names errors and corrects keys, and sees students by pseudonym</span>
        </TickBox>
        <TickBox name="role" value="researcher" defaultChecked={held.roles.includes('researcher')}>
          Researcher{' '}
          <span className="text-soft">runs and compares models, and sees students by pseudonym</span>
        </TickBox>
      </div>
    </ActionForm>
  );
}
