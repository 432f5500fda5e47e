import type { ReactNode } from 'react';
import type { Params } from '@/app/_server/load';
import { loadStudent } from '@/app/_server/load-groups';
import { Link } from '@/app/_ui/link';
import { Tabs } from '@/app/_ui/tabs';
import { workOf } from '@/app/courses/[course]/classes/wording';
import { groupAddress } from '@/lib/views/addresses';

const TABS = [
  { segment: null, label: 'Summary' },
  { segment: 'answers', label: 'Answers' },
  { segment: 'record', label: 'Name and records' },
  { segment: 'privacy', label: 'Export or erase' },
];

/** The title leaves out the name, which the browser's history would show on a projector. */
export const metadata = { title: 'Student' };

export default async function StudentLayout({
  params,
  children,
}: {
  params: Params<'student'>;
  children: ReactNode;
}) {
  const { view, member, base } = await loadStudent(params);
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-x-8 border-b">
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-3 sm:pb-2.5">
          <h1 className="min-w-0">{member.label}</h1>
          <p className="text-soft">
            <Link href={groupAddress(view, member.classId)} className="link">
              {member.className ?? 'All students'}
            </Link>{' '}
            · {workOf(view.data, member.student)}
          </p>
        </div>
        <Tabs label="Student" base={base} tabs={TABS} />
      </div>
      {children}
    </>
  );
}
