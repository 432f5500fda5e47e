import { isTentative } from '@/app/_server/clusters';
import type { CourseView } from '@/app/_server/load';
import { subjectsOf } from '@/app/_server/options';
import { countIn, studentsShowing } from '@/app/_server/students';
import { StatusBadge } from '@/app/_ui/badge';
import { ClusterMark, titleOf } from '@/app/_ui/cluster-title';
import { count } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';
import { RichText } from '@/app/_ui/rich-text';
import { locate, type Bank } from '@/lib/data/dataset';
import type { ShownCluster } from '@/lib/db/overlay';

export function ClusterList({ view, clusters }: { view: CourseView; clusters: ShownCluster[] }) {
  return (
    <ul aria-label="Clusters" className="card divide-y overflow-hidden">
      {clusters.map((cluster) => (
        <li key={cluster.number}>
          <Link
            href={`/courses/${view.course.id}/clusters/${cluster.number}`}
            className="flex flex-wrap items-center gap-x-6 gap-y-1.5 px-4 py-2.5 -outline-offset-2 hover:bg-wash"
          >
            <span className="flex min-w-0 flex-1 basis-96 items-baseline gap-3">
              <ClusterMark number={cluster.number} />
              <span className="min-w-0 flex-1">
                <span className="font-medium">
                  <RichText text={titleOf(cluster)} />
                </span>{' '}
                <span className="ml-1 text-xs text-soft">
                  {subjectsOf(view.data, cluster.members).slice(0, 2).join(', ')}
                </span>
                <Example bank={view.data} cluster={cluster} />
              </span>
            </span>
            <span className="flex items-center gap-x-3 pl-10 whitespace-nowrap text-soft tabular-nums max-sm:text-xs lg:pl-0">
              <span className="lg:w-20 lg:text-right">{count(cluster.members.length, 'option')}</span>
              {view.course.responses > 0 && (
                <span className="lg:w-40 lg:text-right">
                  <Students view={view} cluster={cluster} />
                </span>
              )}
              <span className="lg:w-28 lg:text-right">
                <StatusBadge status={cluster.status} />
              </span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

function Students({ view, cluster }: { view: CourseView; cluster: ShownCluster }) {
  if (isTentative(cluster)) return <em>tentative</em>;
  const likely = countIn(studentsShowing(view, cluster), 'likely');
  return likely > 0 ? (
    <span className="text-ink">{count(likely, 'student')} likely</span>
  ) : (
    'no student likely'
  );
}

/** One of its questions with the wrong answer, or where none has text, the first few by id. */
function Example({ bank, cluster }: { bank: Bank; cluster: ShownCluster }) {
  const members = cluster.members.map(({ option }) => locate(bank, option));
  const worded = members.find(({ question, option }) => question.text && option.text);
  return (
    <span className="relative flex items-baseline gap-2 text-soft">
      {worded ? (
        <>
          <span className="relative truncate py-0.5">
            <RichText text={worded.question.text ?? ''} />
          </span>
          <span className="relative max-w-1/2 shrink-0 truncate py-0.5 text-ink">
            → <RichText text={worded.option.text ?? ''} />
          </span>
        </>
      ) : (
        <span className="truncate">
          {members
            .slice(0, 12)
            .map(({ question, option }) => `${question.id} ${option.name}`)
            .join(', ')}
        </span>
      )}
    </span>
  );
}
