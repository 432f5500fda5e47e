import type { ReactNode } from 'react';
import { namesHidden } from '@/app/_server/hidden-names';
import type { Params } from '@/app/_server/load';
import { loadGroup } from '@/app/_server/load-groups';
import { Tabs } from '@/app/_ui/tabs';
import { LessonUndo } from '@/app/courses/[course]/classes/lesson-changes';
import { activityOf } from '@/lib/views/answers';
import { count, day } from '@/lib/views/format';

const TABS = [
  { segment: null, label: 'Overview' },
  { segment: 'heat-map', label: 'Heat map' },
  { segment: 'reteach', label: 'Reteach' },
  { segment: 'quiz', label: 'Quiz' },
  { segment: 'roster', label: 'Roster' },
];

export async function generateMetadata({ params }: { params: Params<'class'> }) {
  return { title: (await loadGroup(params)).group.name };
}

export default async function ClassLayout({
  params,
  children,
}: {
  params: Params<'class'>;
  children: ReactNode;
}) {
  const { view, group, base } = await loadGroup(params);
  const { answers, last } = activityOf(view.data, group.members);
  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-x-8 border-b">
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-3 sm:pb-2.5">
          <h1 className="min-w-0">{group.name}</h1>
          <p className="off-handouts text-soft">
            {count(group.members.length, 'student')} · {count(answers, 'answer')}
            {!Number.isNaN(last) && ` up to ${day(last)}`}
          </p>
        </div>
        <Tabs label="Class" base={base} tabs={TABS} />
      </div>
      {/* Its state holds names, so the key resets it when they are hidden. */}
      <LessonUndo key={String(await namesHidden())}>{children}</LessonUndo>
    </>
  );
}
