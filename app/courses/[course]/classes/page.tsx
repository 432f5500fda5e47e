import { redirect } from 'next/navigation';
import { loadGroups } from '@/app/_server/load-groups';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { NoData } from '@/app/courses/[course]/no-data';
import { groupAddress } from '@/lib/views/addresses';
import { activityOf } from '@/lib/views/answers';
import { count, day } from '@/lib/views/format';
import { NewClassForm } from './class-form';

export const metadata = { title: 'Classes' };

export default async function ClassesPage(props: PageProps) {
  const { view, groups } = await loadGroups((await props.params).course);
  const { course } = view;
  if (course.responses === 0) return <NoData courseId={course.id} />;
  const everyone = groups[groups.length - 1];
  if (groups.length === 1) {
    if (everyone.unsorted.length > 0) redirect(groupAddress(view));
    return <Empty title="You have no class here yet" text="Ask an administrator to give you one." />;
  }
  const page = paginate(groups.slice(0, -1), await readQuery(props.searchParams), 96);

  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <PageTitle title="Classes">
          Open a class to see what to reteach, and to whom, or see{' '}
          <Link href={groupAddress(view)} className="link">
            all {count(everyone.unsorted.length, 'student')} together
          </Link>
          .
        </PageTitle>
        {course.may.administer && <NewClassForm courseId={course.id} />}
      </div>
      <ul aria-label="Classes" className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-4">
        {page.items.map(({ key, name, unsorted: members }) => {
          const { last } = activityOf(view.data, members);
          return (
            <li key={key}>
              <Link href={groupAddress(view, key)} className="card block h-full px-4 py-3 hover:bg-wash">
                <span className="block font-medium">{name}</span>
                <span className="text-soft">
                  {count(members.length, 'student')}
                  {!Number.isNaN(last) && ` · last quiz ${day(last)}`}
                </span>
              </Link>
            </li>
          );
        })}
      </ul>
      <Pager page={page} />
    </>
  );
}
