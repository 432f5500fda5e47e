import { Badge } from '@/app/_ui/badge';
import { naturally } from '@/lib/formats/matching/names';
import type { Membership } from '@/lib/store/accounts/roles';
import { RolesForm } from './roles-form';

interface Props {
  title: string;
  courseId: string;
  userId: string;
  classes: { id: number; name: string }[];
  members: Membership[];
  everyoneTaught: boolean;
}

/** One user's roles in one course. The row opens to the form that changes them. */
export function MemberRow({ title, courseId, userId, classes, members, everyoneTaught }: Props) {
  const held = members.find((member) => member.userId === userId) ?? { userId, roles: [], classIds: [] };
  const sorted = classes.toSorted((a, b) => naturally(a.name, b.name));
  const taught = sorted.filter(({ id }) => held.classIds.includes(id)).map(({ name }) => name);
  const roles = held.roles.map((role) =>
    role === 'teacher' && taught.length > 0 ? `teacher of ${taught.join(', ')}` : role,
  );
  return (
    <details className="border-t px-4 py-3">
      <summary>
        <span className="mr-2 font-medium">{title}</span>{' '}
        <span className="mr-2 text-soft">{roles.join(' · ') || 'No role'}</span>
        {held.roles.includes('teacher') && !everyoneTaught && taught.length === 0 && (
          <Badge tone="warn">No class yet</Badge>
        )}
      </summary>
      <RolesForm
        key={JSON.stringify(held)}
        courseId={courseId}
        classes={sorted}
        held={held}
        everyoneTaught={everyoneTaught}
      />
    </details>
  );
}
