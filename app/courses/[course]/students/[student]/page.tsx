import { Suspense } from 'react';
import { loadStudent } from '@/app/_server/load-groups';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { diagnosesIn, inDetail } from '@/lib/views/teaching/group-diagnosis';
import { ErrorsOverTime } from './errors-over-time';
import { LikelyMistakes } from './likely-mistakes';
import { Subjects } from './subjects';

export default async function StudentPage(props: PageProps<'student'>) {
  const { view, member, base } = await loadStudent(props.params);
  const query = await readQuery(props.searchParams);
  const members = [member];
  const listed: { cluster: ShownCluster }[] = await diagnosesIn(view, members, { picks: 1 });
  const requested = view.findings.clusters.find(({ number }) => String(number) === query.error);
  if (requested && !listed.some(({ cluster }) => cluster === requested)) listed.push({ cluster: requested });
  const errors = await inDetail(view, members, listed);

  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="flex flex-col gap-3">
        <ErrorsOverTime view={view} member={member} errors={errors} query={query} base={base} />
        <LikelyMistakes view={view} member={member} errors={errors} />
      </div>
      <Suspense>
        <Subjects view={view} member={member} base={base} />
      </Suspense>
    </div>
  );
}
