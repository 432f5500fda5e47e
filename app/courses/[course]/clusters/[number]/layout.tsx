import type { ReactNode } from 'react';
import { loadRuns, type Params } from '@/app/_server/load';
import { StatusBadge } from '@/app/_ui/badge';
import { ClusterMark } from '@/app/_ui/cluster-mark';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { Tabs } from '@/app/_ui/tabs';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { followCluster } from '@/app/courses/[course]/clusters/follow';
import { placeOf } from '@/lib/store/course/bank';
import { count, titleOf } from '@/lib/views/format';
import { commonestSubjects } from '@/lib/views/options';
import { EvidencePanel } from './evidence';
import { Matrix } from './matrix';
import { NameForm } from './name-form';
import { Neighbours } from './near-misses';
import { SelectionProvider } from './selection';
import { StudentSummary } from './student-summary';

export async function generateMetadata({ params }: { params: Params<'number'> }) {
  return { title: titleOf((await followCluster(params)).cluster) };
}

export default async function ClusterLayout({
  params,
  children,
}: {
  params: Params<'number'>;
  children: ReactNode;
}) {
  const { view, cluster } = await followCluster(params);
  const { course, data } = view;
  const report = (await loadRuns(course.id)).find(({ status }) => status === 'finished')?.report;
  const base = `/courses/${course.id}/clusters/${cluster.number}`;
  const tabs = [
    { segment: null, label: 'Options' },
    { segment: 'students', label: 'Students' },
    ...(course.may.label ? [{ segment: 'add', label: 'Move options in' }] : []),
  ];

  return (
    <Workbench view={view}>
      <SelectionProvider
        cluster={cluster.number}
        members={cluster.members.map(({ option }) => placeOf(data, option))}
      >
        <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
          <div className="min-w-0 flex-1 basis-80">
            <h1>
              <RichText text={titleOf(cluster)} />
            </h1>
            <p className="mt-1.5 flex flex-wrap items-center gap-2 text-soft">
              <ClusterMark number={cluster.number} />
              <StatusBadge status={cluster.status} />
              {[
                count(cluster.members.length, 'option'),
                ...commonestSubjects(data, cluster.members).slice(0, 2),
              ].join(' · ')}
            </p>
            {cluster.description && (
              <p className="mt-2 max-w-3xl whitespace-pre-line text-soft">
                <RichText text={cluster.description} />
              </p>
            )}
          </div>
          {course.may.label && <NameForm key={cluster.number} name={cluster.name} />}
        </div>
        <div className="flex border-b">
          <Tabs label="Cluster" base={base} tabs={tabs} />
        </div>
        <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
          <div className="flex flex-col gap-3">{children}</div>
          <aside className="flex flex-col gap-3 self-stretch">
            <StudentSummary view={view} cluster={cluster} address={`${base}/students`} />
            <EvidencePanel bank={data} cluster={cluster} report={report} />
            <Matrix view={view} cluster={cluster} />
            {course.may.label && <Neighbours view={view} cluster={cluster} />}
          </aside>
        </div>
      </SelectionProvider>
    </Workbench>
  );
}
