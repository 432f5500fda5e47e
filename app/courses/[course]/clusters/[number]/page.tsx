import { loadCluster, type CourseView, type Params } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { count } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type SearchParams } from '@/app/_ui/pager';
import { DecisionButton } from '@/app/courses/[course]/decision-button';
import { MoveButton } from '@/app/courses/[course]/move-button';
import { placeOf } from '@/lib/db/bank';
import { isLabelled, type ShownCluster } from '@/lib/db/overlay';
import { Member } from './member';

export default async function ClusterPage(props: { params: Params<'number'>; searchParams: SearchParams }) {
  const { view, cluster } = await loadCluster(props.params);
  const { course } = view;
  const page = paginate(cluster.members, await readQuery(props.searchParams), 20);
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
      {page.items.map((member) => (
        <Member key={member.option} view={view} cluster={cluster} member={member} />
      ))}
      <Pager page={page} />
      {course.may.label && (
        <div className="flex flex-wrap items-center gap-2">
          {page.total > 1 && <WholeCluster view={view} cluster={cluster} />}
          {cluster.rejected.length > 0 && (
            <Link href={`${add}?show=rejected`} className="link ml-auto text-xs">
              {count(cluster.rejected.length, 'option')} moved out or rejected
            </Link>
          )}
        </div>
      )}
    </>
  );
}

function WholeCluster({ view: { course, data }, cluster }: { view: CourseView; cluster: ShownCluster }) {
  const places = (members: ShownCluster['members']) => members.map(({ option }) => placeOf(data, option));
  const proposed = cluster.members.filter((member) => !isLabelled(member));
  return (
    <>
      {cluster.name !== null && proposed.length > 1 && (
        <DecisionButton
          courseId={course.id}
          decision={{ kind: 'accept', to: cluster.number, options: places(proposed) }}
        >
          Accept all {proposed.length} proposed
        </DecisionButton>
      )}
      <MoveButton
        courseId={course.id}
        from={cluster.number}
        options={places(cluster.members)}
        label="Move all to"
      />
    </>
  );
}
