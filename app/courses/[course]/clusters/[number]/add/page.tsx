import { notFound } from 'next/navigation';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { DecisionButton } from '@/app/courses/[course]/_workbench/buttons';
import { followCluster } from '@/app/courses/[course]/clusters/follow';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { locate } from '@/lib/data/dataset';
import { placeOf } from '@/lib/store/course/bank';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { placements, rankedWrongOptions, commonestSubjects } from '@/lib/views/options';
import { searchOptions } from '@/lib/views/search';

export default async function AddPage(props: PageProps<'number'>) {
  const { view, cluster } = await followCluster(props.params);
  if (!view.course.may.label) notFound();
  const query = await readQuery(props.searchParams);
  const outside = searchOptions(view.findings.bank, candidates(view, cluster), query.q);
  const rejected = outside.filter((option) => cluster.rejected.includes(option));
  const page = paginate(query.show === 'rejected' ? rejected : outside, query, 15);

  return (
    <>
      <Filters
        query={query}
        search="Question, subject or wording"
        choices={[
          { label: 'Wrong options', size: outside.length },
          { show: 'rejected', label: 'Moved out or rejected', size: rejected.length },
        ]}
      />
      {page.total === 0 && (
        <Empty title="No option matches" text="Try a question’s id, a subject, or a word of its text.">
          <Link href="?" className="button">
            Show all wrong options
          </Link>
        </Empty>
      )}
      {page.items.map((option) => (
        <Candidate key={option} view={view} cluster={cluster} option={option} />
      ))}
      <Pager page={page} />
    </>
  );
}

/** The wrong options outside the cluster: first those of its main subject, and among them those in no cluster. */
function candidates({ data, findings }: CourseView, { members }: ShownCluster): number[] {
  const inside = new Set(members.map(({ option }) => option));
  const [subject] = commonestSubjects(data, members);
  const placed = placements(findings);
  const tiers: number[][] = [[], [], [], []];
  for (const option of rankedWrongOptions(data)) {
    const elsewhere = !locate(data, option).question.subjects.includes(subject);
    if (!inside.has(option))
      tiers[2 * Number(elsewhere) + Number(placed.get(option) !== undefined)].push(option);
  }
  return tiers[0].concat(...tiers.slice(1));
}

function Candidate({ view, cluster, option }: { view: CourseView; cluster: ShownCluster; option: number }) {
  const { course, findings } = view;
  const now = placements(findings).get(option);
  const options = [placeOf(findings.bank, option)];
  return (
    <OptionCard view={view} option={option}>
      <CardRow>
        <DecisionButton decision={{ kind: 'move', from: now?.cluster.number, to: cluster.number, options }}>
          Move in
        </DecisionButton>
        {now?.labelled && now.cluster.name && cluster.name && (
          <DecisionButton decision={{ kind: 'move', to: cluster.number, options }}>
            Give it both labels
          </DecisionButton>
        )}
        <span className="ml-1 flex min-w-0 items-baseline gap-2 text-xs text-soft">
          {now && <span className="shrink-0">{now.labelled ? 'Now labelled' : 'Now in'}</span>}
          {now && <ClusterLink courseId={course.id} cluster={now.cluster} />}
          {findings.decisions.unnameable.includes(option) && 'Now marked “no nameable error”'}
        </span>
      </CardRow>
    </OptionCard>
  );
}
