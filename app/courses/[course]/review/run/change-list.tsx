import { Badge } from '@/app/_ui/badge';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { Empty } from '@/app/_ui/empty';
import { Pager, paginate } from '@/app/_ui/pager';
import { optionTitle, type Bank } from '@/lib/data/dataset';
import type { ClusterChange } from '@/lib/store/runs/run-changes';
import type { CourseView } from '@/lib/views/course-view';
import type { Query } from '@/lib/views/search';

interface Props {
  view: CourseView;
  /** The run that the last is compared with. */
  since?: number;
  changes: ClusterChange[];
  query: Query;
}

export function ChangeList({ view: { course, findings }, since, changes, query }: Props) {
  if (since === undefined)
    return (
      <Empty title="This was the first run" text="From the next on, what each one changes is listed here." />
    );
  const shown = new Map(findings.clusters.map((cluster) => [cluster.number, cluster]));
  const weight = ({ number, before, after }: ClusterChange) =>
    2 * Number(Boolean(shown.get(number)?.name)) +
    Number((before === 'supported') !== (after === 'supported'));
  const page = paginate(
    changes.toSorted((a, b) => weight(b) - weight(a)),
    query,
    30,
  );
  return (
    <>
      <p className="text-soft">
        {page.total > 0 ? 'Compared with' : 'The clusters are those of'} run {since}. No run changes a label.
      </p>
      <ul aria-label="Changed clusters" className="card divide-y empty:hidden">
        {page.items.map((change) => {
          const cluster = shown.get(change.number);
          return (
            <li key={change.number} className="flex flex-col gap-1 px-4 py-2.5">
              <p className="flex flex-wrap items-center gap-2">
                {cluster ? (
                  <ClusterLink courseId={course.id} cluster={cluster} />
                ) : (
                  `Cluster ${change.number}`
                )}
                <StatusChange {...change} />
              </p>
              <Options bank={findings.bank} label="Joined" options={change.joined} />
              <Options bank={findings.bank} label="Left" options={change.left} />
            </li>
          );
        })}
      </ul>
      <Pager page={page} />
    </>
  );
}

function StatusChange({ before, after }: ClusterChange) {
  if (before === after) return null;
  if (!before) return <Badge tone={after === 'supported' ? 'good' : 'plain'}>New, {after}</Badge>;
  if (!after) return <Badge tone="plain">No longer found</Badge>;
  return after === 'supported' ? (
    <Badge tone="good">Now supported</Badge>
  ) : (
    <Badge tone="warn">No longer supported</Badge>
  );
}

const MOST_NAMED = 15;

function Options({ bank, label, options }: { bank: Bank; label: string; options: number[] }) {
  if (options.length === 0) return null;
  const names = options.slice(0, MOST_NAMED).map((option) => optionTitle(bank, option));
  return (
    <p className="text-xs text-soft">
      {label}: {names.join(', ')}
      {options.length > MOST_NAMED && ` and ${options.length - MOST_NAMED} more`}
    </p>
  );
}
