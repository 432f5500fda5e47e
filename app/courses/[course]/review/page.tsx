import { redirect } from 'next/navigation';
import { loadView } from '@/app/_server/load';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import type { CourseView } from '@/lib/views/course-view';
import { count, percent, whole } from '@/lib/views/format';
import { reviewOf } from '@/lib/views/labelling/review';
import { placements } from '@/lib/views/options';
import { searchOptions } from '@/lib/views/search';
import { Choices } from './choices';
import { Queue } from './queue';
import { queueItems } from './queue-items';

export const metadata = { title: 'Review' };

export default async function QueuePage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, findings, data } = view;
  if (!course.may.label) redirect(`/courses/${course.id}/review/list`);
  const query = await readQuery(searchParams);
  const { queue, progress } = reviewOf(findings, data);
  const shown = queueItems(view, searchOptions(findings.bank, queue, query.q), query, (option) => ({
    card: (
      <OptionCard view={view} option={option} colour="#ee7733">
        <Grouping view={view} option={option} />
      </OptionCard>
    ),
    suggestions: <Choices view={view} option={option} />,
  }));

  return (
    <Workbench view={view}>
      <h1 className="sr-only">Review queue</h1>
      <div className="flex flex-wrap items-center justify-between gap-x-8 gap-y-3">
        <Progress {...progress} left={queue.length} />
        <Filters query={query} search="Subject, question or wording" />
      </div>
      {shown.total === 0 ? (
        <Empty
          title={queue.length > 0 ? 'Nothing to review matches' : 'No wrong option is left to review'}
          text="The queue holds the wrong options that have no label and are not marked “no nameable error”."
        >
          <Link href={queue.length > 0 ? '?' : `/courses/${course.id}/clusters`} className="button">
            {queue.length > 0 ? 'Review all' : 'See the clusters'}
          </Link>
        </Empty>
      ) : (
        <Queue key={query.q} {...shown} />
      )}
    </Workbench>
  );
}

function Progress({
  byAnswers,
  explained,
  unnameable,
  left,
}: ReturnType<typeof reviewOf>['progress'] & { left: number }) {
  return (
    <div className="flex min-w-0 flex-1 basis-80 flex-col gap-1.5">
      <p className="text-soft">
        <strong className="text-ink">{percent(explained)}</strong> of wrong{' '}
        {byAnswers ? 'answers explained' : 'options labelled'}
        {unnameable > 0 && ` · ${percent(unnameable)} with no nameable error`} · {count(left, 'option')} left
      </p>
      <div
        role="progressbar"
        aria-label="Explained"
        aria-valuenow={Math.round(explained * 100)}
        className="flex h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="bg-good" style={{ width: `${explained * 100}%` }} />
        <div className="bg-soft" style={{ width: `${unnameable * 100}%` }} />
      </div>
    </div>
  );
}

/** Links to the option's cluster, if it has one, since naming a whole cluster is quicker. */
function Grouping({ view, option }: { view: CourseView; option: number }) {
  const cluster = placements(view.findings).get(option)?.cluster;
  if (!cluster || cluster.members.length < 2) return null;
  return (
    <CardRow>
      <span className="text-xs text-soft">Grouped with {whole(cluster.members.length - 1)} more in</span>
      <ClusterLink courseId={view.course.id} cluster={cluster} />
    </CardRow>
  );
}
