import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { namesHidden } from '@/app/_server/hidden-names';
import { loadCourse, loadRuns, type Params } from '@/app/_server/load';
import { SimulatedBadge } from '@/app/_ui/badge';
import { Shell } from '@/app/_ui/shell';
import { Tabs } from '@/app/_ui/tabs';
import type { Permission } from '@/lib/store/accounts/access';
import { ACTIVE } from '@/lib/store/runs/runs';
import { NamesSwitch } from './names-switch';
import { PlainOnTeachersPages } from './plain-on-teachers-pages';
import { RunBanner } from './run-banner';

const TABS: { segment: string; label: string; needs?: Permission }[] = [
  { segment: 'classes', label: 'Classes', needs: 'teach' },
  { segment: 'questions', label: 'Questions' },
  { segment: 'clusters', label: 'Clusters' },
  { segment: 'review', label: 'Review' },
  { segment: 'map', label: 'Map' },
  { segment: 'library', label: 'Library' },
  { segment: 'runs', label: 'Runs' },
  { segment: 'research', label: 'Research', needs: 'run' },
  { segment: 'data', label: 'Data' },
  { segment: 'settings', label: 'Settings', needs: 'administer' },
];

export async function generateMetadata({ params }: { params: Params }): Promise<Metadata> {
  const { name } = await loadCourse((await params).course);
  // Next would read a "%s" in the name as the place for the page's title.
  return { title: { default: name, template: `%s · ${name.replaceAll('%s', '% s')}` } };
}

export default async function CourseLayout({ params, children }: { params: Params; children: ReactNode }) {
  const course = await loadCourse((await params).course);
  const runs = await loadRuns(course.id);
  const running = runs.some(({ status }) => ACTIVE.includes(status));
  const tabs = TABS.filter(({ needs = 'read' }) => course.may[needs]);
  const hidden = await namesHidden();
  return (
    <Shell
      crumb={
        <>
          <span className="truncate font-medium">{course.name}</span>
          {course.simulated && <SimulatedBadge />}
          {(course.may.teach || hidden) && <NamesSwitch hidden={hidden} />}
        </>
      }
      tabs={<Tabs label="Course" base={`/courses/${course.id}`} tabs={tabs} />}
    >
      <PlainOnTeachersPages running={running} failed={runs.at(0)?.status === 'failed'}>
        <RunBanner courseId={course.id} mayRun={course.may.run} />
      </PlainOnTeachersPages>
      {children}
    </Shell>
  );
}
