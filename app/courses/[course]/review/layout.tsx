import type { ReactNode } from 'react';
import { loadCourse, type Params } from '@/app/_server/load';
import { Tabs } from '@/app/_ui/tabs';
import { NoData } from '@/app/courses/[course]/no-data';

export default async function ReviewLayout({ params, children }: { params: Params; children: ReactNode }) {
  const { id, may, questions } = await loadCourse((await params).course);
  if (questions === 0) return <NoData courseId={id} />;
  const tabs = [
    { segment: null, label: 'Queue', open: may.label },
    { segment: 'list', label: 'Unlabelled options', open: true },
    { segment: 'run', label: 'After the run', open: true },
    { segment: 'blind', label: 'Blind labelling', open: may.label },
    { segment: 'agreement', label: 'Agreement', open: may.run },
    { segment: 'history', label: 'History', open: may.label },
  ];
  return (
    <>
      <div className="-mt-3 flex border-b">
        <Tabs label="Review" base={`/courses/${id}/review`} tabs={tabs.filter(({ open }) => open)} />
      </div>
      {children}
    </>
  );
}
