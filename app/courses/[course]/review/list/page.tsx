import { loadView } from '@/app/_server/load';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { colourOf } from '@/app/_ui/cluster-mark';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { DecisionButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import { Suggestions } from '@/app/courses/[course]/_workbench/suggestions';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { CardRow, OptionCard } from '@/app/courses/[course]/option-card';
import { placeOf } from '@/lib/store/course/bank';
import type { CourseView } from '@/lib/views/course-view';
import { namedOptions } from '@/lib/views/labelling/review';
import { placements, rankedWrongOptions } from '@/lib/views/options';
import { searchOptions } from '@/lib/views/search';

export const metadata = { title: 'Unlabelled options' };

export default async function OptionsPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, findings, data } = view;

  const query = await readQuery(searchParams);
  const [named, marks] = [namedOptions(findings), new Set(findings.decisions.unnameable)];
  const wrong = rankedWrongOptions(data);
  const found = searchOptions(findings.bank, wrong, query.q);
  const unlabelled = found.filter((option) => !marks.has(option) && !named.has(option));
  const unnameable = found.filter((option) => marks.has(option));
  const marked = query.show === 'unnameable';
  const page = paginate(marked ? unnameable : unlabelled, query, 15);

  return (
    <Workbench view={view}>
      <div className="mx-auto flex w-full max-w-4xl flex-col gap-3">
        <div className="mb-1">
          <h1>Unlabelled options</h1>
          <p className="mt-1 text-soft">
            Wrong options that nobody has tied to a misconception.{' '}
            {findings.clusters.some(({ name }) => name !== null)
              ? 'Suggestions follow each label at once.'
              : 'Suggestions appear once an error has a name.'}
          </p>
        </div>
        <Filters
          query={query}
          search="Question, subject or wording"
          choices={[
            { label: 'To label', size: unlabelled.length },
            { show: 'unnameable', label: 'No nameable error', size: unnameable.length },
          ]}
        />
        {page.items.map((option) => (
          <Unlabelled key={option} view={view} option={option} marked={marked} />
        ))}
        {page.total === 0 && (
          <NoOptions courseId={course.id} filtered={marked || Boolean(query.q)} keyed={wrong.length > 0} />
        )}
        <Pager page={page} />
      </div>
    </Workbench>
  );
}

function Unlabelled({ view, option, marked }: { view: CourseView; option: number; marked: boolean }) {
  const { course, findings } = view;
  const cluster = placements(findings).get(option)?.cluster;
  const options = [placeOf(findings.bank, option)];
  return (
    <OptionCard view={view} option={option} colour={cluster && colourOf(cluster.number)}>
      <CardRow>
        {course.may.label && !marked && (
          <PickerButton decision={{ kind: 'move', options }} label="Label as" />
        )}
        {course.may.label && (
          <DecisionButton decision={{ kind: marked ? 'unmark-unnameable' : 'mark-unnameable', options }}>
            {marked ? 'Remove the mark' : 'No nameable error'}
          </DecisionButton>
        )}
        {cluster && (
          <span className="flex min-w-0 items-baseline gap-2 text-xs text-soft sm:ml-auto">
            <span className="shrink-0">The run put it in</span>
            <ClusterLink courseId={course.id} cluster={cluster} />
          </span>
        )}
      </CardRow>
      {!marked && <Suggestions view={view} option={option} />}
    </OptionCard>
  );
}

function NoOptions({ courseId, filtered, keyed }: { courseId: string; filtered: boolean; keyed: boolean }) {
  const [title, text, href, step] = !keyed
    ? [
        'No option is known to be wrong',
        'The questions have no correct option yet.',
        'data',
        'Upload questions.csv',
      ]
    : filtered
      ? [
          'No option matches',
          'Try a question’s id, a subject, or a word of its text.',
          'review/list',
          'Show all',
        ]
      : [
          'Every wrong option is decided',
          'Each has a label, or no nameable error.',
          'clusters',
          'See the clusters',
        ];
  return (
    <Empty title={title} text={text}>
      <Link href={`/courses/${courseId}/${href}`} className="button">
        {step}
      </Link>
    </Empty>
  );
}
