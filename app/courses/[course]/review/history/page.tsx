import { load } from '@/app/_server/load';
import { Badge } from '@/app/_ui/badge';
import { Empty } from '@/app/_ui/empty';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Filters } from '@/app/_ui/forms/filters';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { undo } from '@/app/courses/[course]/_workbench/actions';
import { listChanges } from '@/lib/store/labelling/changes/history';
import { moment } from '@/lib/views/format';

export const metadata = { title: 'History' };

export default async function HistoryPage({ params, searchParams }: PageProps) {
  const { course } = await params;
  const query = await readQuery(searchParams);
  const wanted = query.q?.toLowerCase() ?? '';
  const changes = await load(listChanges, course);
  const page = paginate(
    changes.filter(({ summary, by }) => `${summary} ${by}`.toLowerCase().includes(wanted)),
    query,
    40,
  );
  return (
    <>
      <PageTitle title="History">
        Every change to labels, the library and the questions’ wording and keys. Any can be undone, unless
        that would overwrite a later one.
      </PageTitle>
      <Filters query={query} search="Question, name or person" />
      {page.total === 0 ? (
        <Empty title="No changes" text="Each label, merge and edit is listed here with its author." />
      ) : (
        <ol aria-label="Changes" className="card divide-y">
          {page.items.map(({ version, summary, by, createdAt, undoneBy }) => (
            <li key={version} className="flex min-h-11 flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2">
              <span className="w-8 text-xs text-soft tabular-nums">{version}</span>
              <span className={`min-w-0 flex-1 basis-64 ${undoneBy ? 'text-soft line-through' : ''}`}>
                {summary}
              </span>
              <span className="text-xs text-soft">
                {by} · {moment(createdAt)}
              </span>
              {undoneBy ? (
                <Badge tone="plain">Undone in {undoneBy}</Badge>
              ) : (
                <ActionButton action={undo.bind(null, course, version)}>Undo</ActionButton>
              )}
            </li>
          ))}
        </ol>
      )}
      <Pager page={page} />
    </>
  );
}
