import { loadCluster, type CourseView, type Params } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { whole } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type SearchParams } from '@/app/_ui/pager';
import { DecisionButton } from '@/app/courses/[course]/decision-button';
import { MoveButton } from '@/app/courses/[course]/move-button';
import { placeOf } from '@/lib/db/bank';
import { isLabelled, type ShownCluster, type ShownMember } from '@/lib/db/overlay';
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
      {course.may.label && <WholeCluster view={view} cluster={cluster} add={add} />}
      {page.items.map((member) => (
        <Member key={member.option} view={view} cluster={cluster} member={member} />
      ))}
      <Pager page={page} />
    </>
  );
}

function WholeCluster({ view, cluster, add }: { view: CourseView; cluster: ShownCluster; add: string }) {
  const { number, name, members, rejected } = cluster;
  const places = (some: ShownMember[]) => some.map(({ option }) => placeOf(view.data, option));
  const proposed = members.filter((member) => !isLabelled(member));
  const courseId = view.course.id;
  if (members.length + rejected.length === 0) return null;
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1.5">
      <p className="grow text-xs text-soft">
        {name !== null && `${whole(members.length - proposed.length)} labelled, `}
        {whole(proposed.length)} proposed by the run
        {rejected.length > 0 && (
          <>
            {' · '}
            <Link href={`${add}?show=rejected`} className="link">
              {whole(rejected.length)} moved out or rejected
            </Link>
          </>
        )}
      </p>
      {name !== null && proposed.length > 1 && (
        <DecisionButton
          courseId={courseId}
          decision={{ kind: 'accept', to: number, options: places(proposed) }}
        >
          Accept all {proposed.length} proposed
        </DecisionButton>
      )}
      {members.length > 1 && (
        <MoveButton courseId={courseId} from={number} options={places(members)} label="Move all to" />
      )}
    </div>
  );
}
