import type { ReactNode } from 'react';
import type { Params } from '@/app/_server/load';
import { Tabs } from '@/app/_ui/tabs';

const TABS = [
  { segment: null, label: 'Misconceptions' },
  { segment: 'questions', label: 'Wording and images' },
];

export default async function LibraryLayout({ params, children }: { params: Params; children: ReactNode }) {
  return (
    <>
      <div className="-mt-3 flex border-b">
        <Tabs label="Library" base={`/courses/${(await params).course}/library`} tabs={TABS} />
      </div>
      {children}
    </>
  );
}
