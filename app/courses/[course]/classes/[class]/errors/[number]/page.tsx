import { notFound, redirect } from 'next/navigation';
import { loadGroup } from '@/app/_server/load-groups';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { readQuery, withQuery, type PageProps } from '@/app/_ui/pager';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { ErrorName, Examples, TeachingNote } from '@/app/courses/[course]/classes/error-parts';
import { CsvLink, Heading } from '@/app/courses/[course]/classes/table-parts';
import { TENTATIVE_TEXT } from '@/app/courses/[course]/classes/wording';
import { survivorOf } from '@/lib/store/labelling/decisions';
import { count } from '@/lib/views/format';
import { diagnoseGroup } from '@/lib/views/teaching/group-diagnosis';
import { ErrorFigures } from './figures';
import { StudentList } from './student-list';

const FIRST_EXAMPLES = 4;
const MOST_EXAMPLES = 60;

export default async function ErrorPage(props: PageProps<'class' | 'number'>) {
  const { view, group, base } = await loadGroup(props.params);
  const { number } = await props.params;
  const { decisions } = view.findings;
  if (decisions.entries.get(Number(number))?.mergedInto)
    redirect(`${base}/errors/${survivorOf(decisions, Number(number))}`);
  const cluster =
    view.findings.clusters.find((candidate) => String(candidate.number) === number) ?? notFound();
  const query = await readQuery(props.searchParams);
  const error = await diagnoseGroup(view, group.members, cluster);

  return (
    <>
      <Heading
        title={
          <span className="text-lg">
            <ErrorName cluster={cluster} />
          </span>
        }
        text={
          cluster.description ? (
            <RichText text={cluster.description} />
          ) : (
            !cluster.name && 'Nobody has named it yet. The marked options below show what it is.'
          )
        }
      >
        {view.course.may.label && (
          <Link href={`/courses/${view.course.id}/clusters/${number}`} className="button">
            {cluster.name ? 'Edit' : 'Name it'}
          </Link>
        )}
        <CsvLink href={`${base}/downloads/diagnoses.csv?error=${number}`} />
        {!error.tentative && (
          <Link href={`${base}/quiz?error=${number}`} className="button">
            Make a quiz on it
          </Link>
        )}
      </Heading>
      {error.tentative && (
        <Notice tone="warn">
          <p>
            <strong>Tentative.</strong> {TENTATIVE_TEXT}
          </p>
        </Notice>
      )}
      <TeachingNote cluster={cluster} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="flex flex-col gap-3">
          <StudentList view={view} error={error} query={query} />
          <h2 className="mt-3 text-base">{count(error.trace.offers.length, 'question')} can reveal it</h2>
          <Examples
            view={view}
            group={group}
            error={error}
            most={query.questions ? MOST_EXAMPLES : FIRST_EXAMPLES}
          />
          {!query.questions && error.trace.diagnostic.options.length > FIRST_EXAMPLES && (
            <Link href={withQuery(query, { questions: 'more' })} scroll={false} className="button self-start">
              Show more questions
            </Link>
          )}
        </div>
        {!error.tentative && <ErrorFigures view={view} group={group} error={error} />}
      </div>
    </>
  );
}
