import { Suspense } from 'react';
import { loadGroup } from '@/app/_server/load-groups';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { ErrorName } from '@/app/courses/[course]/classes/error-parts';
import { CsvLink, Heading } from '@/app/courses/[course]/classes/table-parts';
import { TENTATIVE_TEXT } from '@/app/courses/[course]/classes/wording';
import type { CourseView } from '@/lib/views/course-view';
import { count } from '@/lib/views/format';
import { diagnosesIn, inDetail, patternsIn } from '@/lib/views/teaching/group-diagnosis';
import type { Group } from '@/lib/views/teaching/groups';
import { momentsOf, type Moments } from '@/lib/views/teaching/trends';
import { CommonAnswers } from './common-answers';
import { ErrorCard } from './error-card';
import { NoErrors } from './no-errors';

const MOST_TENTATIVE = 3;
/** An unconfirmed pattern is listed only if at least this many students fit it. */
const FEWEST_FITTING = 2;

export default async function OverviewPage(props: PageProps<'class'>) {
  const { view, group, base } = await loadGroup(props.params);
  const errors = await diagnosesIn(view, group.members);
  const page = paginate(
    errors.filter(({ showing }) => showing.length > 0),
    await readQuery(props.searchParams),
    6,
  );
  const overcome = errors.filter(({ showing, states }) => showing.length === 0 && states.overcome > 0);
  const shown = await inDetail(view, group.members, page.items);
  const moments = momentsOf(view, group.members);

  return (
    <>
      {page.total === 0 ? (
        <>
          <NoErrors view={view} group={group} />
          <CommonAnswers view={view} group={group} />
        </>
      ) : (
        <>
          <Heading
            title="What to reteach"
            text={`Students here show ${count(page.total, 'error')} now${page.total > 1 ? ', the most widespread first' : ''}.`}
          >
            <CsvLink href={`${base}/downloads/errors.csv`} />
            <Link href={`${base}/reteach`} className="button button-primary">
              See the groups
            </Link>
          </Heading>
          <ol aria-label="Errors" className="flex flex-col gap-3">
            {shown.map((error) => (
              <ErrorCard
                key={error.cluster.number}
                view={view}
                group={group}
                error={error}
                moments={moments}
              />
            ))}
          </ol>
          <Pager page={page} />
        </>
      )}
      {overcome.length > 0 && (
        <>
          <Heading title="Overcome" text="Students here used to show these, and nobody does now." />
          <ul className="card divide-y">
            {overcome.map(({ cluster }) => (
              <li key={cluster.number} className="px-4 py-2">
                <ErrorName cluster={cluster} base={base} />
              </li>
            ))}
          </ul>
        </>
      )}
      {page.number === 1 && (
        <Suspense>
          <Patterns view={view} group={group} moments={moments} />
        </Suspense>
      )}
    </>
  );
}

async function Patterns({ view, group, moments }: { view: CourseView; group: Group; moments: Moments }) {
  const patterns = (await patternsIn(view, group.members, MOST_TENTATIVE)).filter(
    ({ showing }) => showing.length >= FEWEST_FITTING,
  );
  if (patterns.length === 0) return null;
  return (
    <section className="mt-4 flex flex-col gap-3">
      <Heading title="Unconfirmed patterns" text={TENTATIVE_TEXT} />
      <ol aria-label="Unconfirmed patterns" className="flex flex-col gap-3">
        {patterns.map((error) => (
          <ErrorCard key={error.cluster.number} view={view} group={group} error={error} moments={moments} />
        ))}
      </ol>
    </section>
  );
}
