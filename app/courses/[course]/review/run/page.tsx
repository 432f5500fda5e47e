import { load, loadView } from '@/app/_server/load';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { colourOf } from '@/app/_ui/cluster-mark';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { DecisionButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { isLabelled } from '@/lib/data/guidance';
import { placeOf } from '@/lib/store/course/bank';
import { readRunChanges } from '@/lib/store/course/course-state';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { NumberedSuspectLabel } from '@/lib/store/runs/results';
import type { CourseView } from '@/lib/views/course-view';
import { count, percent } from '@/lib/views/format';
import { ChangeList } from './change-list';

export const metadata = { title: 'After the run' };

export default async function AfterRunPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, findings } = view;
  if (!findings.result)
    return (
      <Empty
        title="No run has finished yet"
        text="This page then shows what it changed, and which labels its responses contradict."
      />
    );
  const query = await readQuery(searchParams);
  const compared = await load(readRunChanges, course.id);
  const doubts = findings.result.doubts.flatMap((doubt) => {
    const cluster = findings.clusters.find(({ number, name }) => number === doubt.number && name);
    return cluster?.members.some((member) => member.option === doubt.option && isLabelled(member))
      ? { doubt, cluster }
      : [];
  });
  const changes = compared?.changes.filter(({ number }) => !findings.decisions.retired.has(number)) ?? [];
  const page = paginate(doubts, query, 10);

  return (
    <Workbench view={view}>
      <h1>After the run</h1>
      <Filters
        query={query}
        choices={[
          { label: 'Labels that responses contradict', size: doubts.length },
          { show: 'changes', label: 'Clusters that changed', size: changes.length },
        ]}
      />
      {query.show === 'changes' ? (
        <ChangeList view={view} since={compared?.since} changes={changes} query={query} />
      ) : (
        <>
          {page.total === 0 && (
            <Empty
              title="Responses contradict no label"
              text="That is no proof that all are right. A label can be checked only where the error’s other options clearly go together, and at least 20 students chose this one."
            />
          )}
          <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2">
            {page.items.map((item) => (
              <Doubted key={`${item.doubt.option} ${item.doubt.number}`} view={view} {...item} />
            ))}
          </div>
          <Pager page={page} />
        </>
      )}
    </Workbench>
  );
}

function Doubted({
  view,
  doubt,
  cluster,
}: {
  view: CourseView;
  doubt: NumberedSuspectLabel;
  cluster: ShownCluster;
}) {
  const leaving = { from: cluster.number, options: [placeOf(view.data, doubt.option)] };
  return (
    <OptionCard view={view} option={doubt.option} colour={colourOf(cluster.number)}>
      <div className="mb-3 flex flex-col gap-1 border-t px-4 pt-3">
        <ClusterLink courseId={view.course.id} cluster={cluster} />
        <p className="text-soft">
          The {count(doubt.students, 'student')} who chose this picked the error’s other options on{' '}
          <strong className="text-ink">{percent(doubt.share)}</strong> of their chances, where ability
          predicts {percent(doubt.expected)}. Those who chose one of its other options did on{' '}
          <strong className="text-ink">{percent(doubt.others.share)}</strong>, against{' '}
          {percent(doubt.others.expected)}.
        </p>
      </div>
      {view.course.may.label && (
        <CardRow>
          <DecisionButton decision={{ kind: 'reject', ...leaving }}>Remove the label</DecisionButton>
          <PickerButton label="Move to" decision={{ kind: 'move', ...leaving }} />
        </CardRow>
      )}
    </OptionCard>
  );
}
