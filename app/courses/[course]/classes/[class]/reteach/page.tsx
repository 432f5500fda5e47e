import { loadGroup } from '@/app/_server/load-groups';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { NoErrors } from '@/app/courses/[course]/classes/[class]/no-errors';
import { ErrorName, Examples, StateBadge, TeachingNote } from '@/app/courses/[course]/classes/error-parts';
import { LessonCard, LessonForm } from '@/app/courses/[course]/classes/lessons';
import { PrintButton } from '@/app/courses/[course]/classes/print-button';
import { CsvLink, Heading } from '@/app/courses/[course]/classes/table-parts';
import { evidenceOf } from '@/app/courses/[course]/classes/wording';
import type { CourseView } from '@/lib/views/course-view';
import { count, whole } from '@/lib/views/format';
import { diagnosesIn, inDetail, type GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import type { Group } from '@/lib/views/teaching/groups';
import { lessonsIn } from '@/lib/views/teaching/lessons';

const MOST_NAMED = 35;
const MOST_LESSONS = 6;

export default async function ReteachPage(props: PageProps<'class'>) {
  const { view, group, base } = await loadGroup(props.params);
  const errors = (await diagnosesIn(view, group.members)).filter(({ showing }) => showing.length > 0);
  const page = paginate(errors, await readQuery(props.searchParams), 10);
  const shown = await inDetail(view, group.members, page.items);
  const lessons = lessonsIn(view, group.members);

  return (
    <>
      {lessons.length > 0 && (
        <section className="mb-2 flex flex-col gap-3 print:hidden">
          <Heading
            title="Did it work?"
            text={`Students picked for their mistakes tend to do better next time anyway, so each lesson is set against what was expected without it.${lessons.length > MOST_LESSONS ? ' Earlier lessons are on their errors’ pages.' : ''}`}
          >
            <CsvLink href={`${base}/downloads/reteaching.csv`}>Download results</CsvLink>
          </Heading>
          <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2 lg:grid-cols-3">
            {lessons.slice(0, MOST_LESSONS).map((lesson) => (
              <LessonCard
                key={`${lesson.cluster.number} ${lesson.time}`}
                view={view}
                group={group}
                lesson={lesson}
                base={base}
              />
            ))}
          </div>
        </section>
      )}
      {errors.length === 0 ? (
        <NoErrors view={view} group={group} />
      ) : (
        <>
          <Heading title="Groups to reteach" text="One group for each error. A student can be in several.">
            <CsvLink href={`${base}/downloads/groups.csv`} />
            <PrintButton />
          </Heading>
          <ol aria-label="Groups" className="flex flex-col gap-3">
            {shown.map((error) => (
              <GroupCard key={error.cluster.number} view={view} group={group} base={base} error={error} />
            ))}
          </ol>
          <Pager page={page} />
        </>
      )}
    </>
  );
}

function GroupCard({
  view,
  group,
  base,
  error,
}: {
  view: CourseView;
  group: Group;
  base: string;
  error: GroupDiagnosis;
}) {
  const { cluster, showing } = error;
  const address = `${base}/errors/${cluster.number}`;
  return (
    <li className="card grid break-inside-avoid grid-cols-1 items-start gap-x-8 gap-y-3 p-4 lg:grid-cols-[2fr_3fr]">
      <h3 className="col-span-full flex flex-wrap items-baseline justify-between gap-x-4 text-base font-semibold">
        <ErrorName cluster={cluster} base={base} />
        <span className="text-sm font-normal text-soft">{count(showing.length, 'student')}</span>
      </h3>
      <ul aria-label="Students" className="min-w-0 gap-x-8 sm:max-lg:columns-2">
        {showing.slice(0, MOST_NAMED).map((status) => (
          <li
            key={status.member.id}
            className="flex break-inside-avoid flex-wrap items-center gap-x-3 border-b py-1"
          >
            <span className="min-w-0 flex-1 basis-16 font-medium">{status.member.label}</span>
            <StateBadge state={status.state} />
            <Link
              href={`${address}?student=${status.member.id}#student-${status.member.id}`}
              className="py-1 text-xs text-soft tabular-nums hover:text-accent"
            >
              {evidenceOf(status)}
            </Link>
          </li>
        ))}
        {showing.length > MOST_NAMED && (
          <li className="py-1">
            <Link href={address} className="link">
              and {whole(showing.length - MOST_NAMED)} more
            </Link>
          </li>
        )}
      </ul>
      <div className="flex min-w-0 flex-col gap-2">
        <Examples view={view} group={group} error={error} />
        <TeachingNote cluster={cluster} />
        <details className="print:hidden">
          <summary className="mb-2 text-accent">Record that you retaught it</summary>
          <LessonForm view={view} group={group} number={cluster.number} />
        </details>
      </div>
    </li>
  );
}
