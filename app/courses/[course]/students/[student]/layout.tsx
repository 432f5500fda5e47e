import type { ReactNode } from 'react';
import { activityOf, shareCorrect } from '@/app/_server/answers';
import { groupAddress, loadStudent } from '@/app/_server/groups';
import type { Params } from '@/app/_server/load';
import { count, percent } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { Tabs } from '@/app/_ui/tabs';

const TABS = [
  { segment: null, label: 'Summary' },
  { segment: 'answers', label: 'Answers' },
  { segment: 'record', label: 'Name and records' },
  { segment: 'privacy', label: 'Export or erase' },
];

/** Without the name, which the browser's history would show when projecting. */
export const metadata = { title: 'Student' };

export default async function StudentLayout({
  params,
  children,
}: {
  params: Params<'student'>;
  children: ReactNode;
}) {
  const { view, member, base } = await loadStudent(params);
  const { answers } = activityOf(view.data, [member]);
  const share = shareCorrect(view.data, member.student);
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-x-8 border-b">
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-3 sm:pb-2.5">
          <h1 className="min-w-0">{member.label}</h1>
          <p className="text-soft">
            <Link href={groupAddress(view, member.classId)} className="link">
              {member.className ?? 'All students'}
            </Link>{' '}
            · {count(answers, 'answer')}
            {!Number.isNaN(share) && ` · ${percent(share)} correct`}
          </p>
        </div>
        <Tabs label="Student" base={base} tabs={TABS} />
      </div>
      {children}
    </>
  );
}
