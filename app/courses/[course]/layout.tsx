import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { loadCourse, type Params } from '@/app/_server/load';
import { SimulatedBadge } from '@/app/_ui/badge';
import { Shell } from '@/app/_ui/shell';
import { Tabs } from '@/app/_ui/tabs';
import { RunBanner } from './run-banner';

const TABS = [
  { segment: 'clusters', label: 'Clusters' },
  { segment: 'options', label: 'Unlabelled options' },
  { segment: 'runs', label: 'Runs' },
  { segment: 'data', label: 'Data' },
];

export async function generateMetadata({ params }: { params: Params }): Promise<Metadata> {
  const { name } = await loadCourse((await params).course);
  // Next would read a "%s" in the name as the place for the page's title.
  return { title: { default: name, template: `%s · ${name.replaceAll('%s', '% s')}` } };
}

export default async function CourseLayout({ params, children }: { params: Params; children: ReactNode }) {
  const course = await loadCourse((await params).course);
  return (
    <Shell
      crumb={
        <>
          <span className="truncate font-medium">{course.name}</span>
          {course.simulated && <SimulatedBadge />}
        </>
      }
      tabs={<Tabs label="Course" base={`/courses/${course.id}`} tabs={TABS} />}
    >
      <RunBanner courseId={course.id} mayRun={course.may.run} />
      {children}
    </Shell>
  );
}
