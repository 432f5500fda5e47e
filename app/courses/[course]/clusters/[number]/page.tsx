import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { followCluster } from '@/app/courses/[course]/clusters/follow';
import { isLabelled } from '@/lib/data/guidance';
import { placeOf } from '@/lib/store/course/bank';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { whole } from '@/lib/views/format';
import { BulkBar, ClusterButtons } from './bulk-bar';
import { MemberCard } from './member';
import { NearMisses } from './near-misses';

export default async function ClusterPage(props: PageProps<'number'>) {
  const { view, cluster } = await followCluster(props.params);
  const { course } = view;
  const leastCertainFirst = cluster.members.toSorted((a, b) => (a.confidence ?? 1) - (b.confidence ?? 1));
  const page = paginate(leastCertainFirst, await readQuery(props.searchParams), 20);
  const add = `/courses/${course.id}/clusters/${cluster.number}/add`;
  return (
    <>
      {page.total === 0 && (
        <Empty title="It has no options" text="Search the bank for wrong options that show this error.">
          {course.may.label && (
            <Link href={add} className="button button-primary">
              Find options
            </Link>
          )}
        </Empty>
      )}
      {course.may.label && <WholeCluster view={view} cluster={cluster} add={add} />}
      {course.may.label && page.total > 0 && <BulkBar named={cluster.name !== null} />}
      <section aria-label="Members" className="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
        {page.items.map((member) => (
          <MemberCard key={member.option} view={view} cluster={cluster} member={member} />
        ))}
      </section>
      <Pager page={page} />
      {course.may.label && <NearMisses view={view} cluster={cluster} />}
    </>
  );
}

function WholeCluster({ view, cluster, add }: { view: CourseView; cluster: ShownCluster; add: string }) {
  const { name, members, rejected } = cluster;
  const proposed = members.filter((member) => !isLabelled(member));
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1.5">
      <p className="grow text-xs text-soft">
        {name !== null && `${whole(members.length - proposed.length)} labelled, `}
        {whole(proposed.length)} proposed by the run, least certain first
        {rejected.length > 0 && (
          <>
            {' · '}
            <Link href={`${add}?show=rejected`} className="link">
              {whole(rejected.length)} moved out or rejected
            </Link>
          </>
        )}
      </p>
      <ClusterButtons
        named={name !== null}
        proposed={proposed.map(({ option }) => placeOf(view.data, option))}
      />
    </div>
  );
}
